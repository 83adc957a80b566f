"use client";

import { X } from "lucide-react";
import { type AriaAttributes, useState } from "react";
import type { z } from "zod";
import { IconButton } from "@/components/ui/button";
import { cn } from "@/components/ui/cn";
import { Code } from "@/components/ui/code";
import { Field } from "@/components/ui/field";
import { Input } from "@/components/ui/input";
import { emptyValueOf, itemField } from "@/lib/core/forms/form-fields";
import { isObject, type JsonObject } from "@/lib/core/json";
import { shapeOf } from "@/lib/core/spec/reader/shape";
import { Control } from "./control";
import { type ControlProps, useForm } from "./form-context";
import { Group } from "./labelled";
import { AddButton } from "./menu-trigger";
import { useOffers } from "./offers";
import { Problems } from "./problems";
import { SearchMenu } from "./search-menu";
import { TextControl } from "./text-control";
import { usePendingField } from "./use-pending-field";

/** A map whose keys the user chooses, such as variables or servers. `omit` are keys that are edited elsewhere. */
export function MapControl({ of, omit = [], ...props }: ControlProps & { of: z.core.$ZodType; omit?: string[] }) {
  const { field, path } = props;
  const form = useForm();
  const { suggest } = useOffers();
  const value = form.valueAt(path);
  const map = isObject(value) ? value : {};
  const keys = Object.keys(map);
  const { type } = shapeOf(of);
  const isTyped = ["string", "number", "any", "union"].includes(type);

  return (
    <Group {...props}>
      {keys
        .filter((key) => !omit.includes(key))
        .map((key) => {
          const entry = { bare: true, field: itemField(of, key, field.holds), path: [...path, key] };
          return (
            <fieldset
              key={key}
              aria-label={key}
              className={cn(
                "grid min-w-0 items-start gap-1.5",
                isTyped
                  ? "grid-cols-[minmax(0,2fr)_minmax(0,3fr)_auto]"
                  : "card grid-cols-[minmax(0,1fr)_auto] bg-panel/60 p-2.5",
              )}
            >
              <KeyInput name={key} taken={keys} onRename={(to) => form.set(path, withKeyRenamed(map, key, to))} />
              {isTyped && <TextControl {...entry} whenEmpty="" />}
              <IconButton
                icon={X}
                label={`Remove ${key}`}
                className="mt-0.5"
                onClick={() => form.set(keys.length > 1 ? entry.path : path, undefined)}
              />
              {!isTyped && (
                <div className="col-span-2 pt-1.5">
                  <Control {...entry} />
                </div>
              )}
            </fieldset>
          );
        })}
      <AddKey
        label="Add"
        aria-label={`Add to ${field.title}`}
        taken={keys}
        suggested={suggest?.(field)}
        onAdd={(key) => form.set([...path, key], emptyValueOf(of))}
      />
      <Problems path={path} shownBelow={keys} />
    </Group>
  );
}

/** The input for a map's key. It renames on blur or Enter, since renaming remounts the row and would drop the focus. */
export function KeyInput({ name, taken, onRename }: { name: string; taken: string[]; onRename(to: string): void }) {
  const [typed, setTyped] = useState(name);
  const next = typed.trim();
  const error = next === "" ? "Give it a name." : next !== name && taken.includes(next) && "That name is taken.";
  const finish = () => next !== name && !error && onRename(next);
  usePendingField(
    next !== name && { problem: error || "That name can't be used.", finish, discard: () => setTyped(name) },
  );
  return (
    <Field label={`Name of ${name}`} error={error} className="[&>label]:sr-only">
      <Input
        value={typed}
        className="font-mono text-xs"
        onChange={({ target }) => setTyped(target.value)}
        onBlur={finish}
        onKeyDown={({ key }) => key === "Enter" && finish()}
      />
    </Field>
  );
}

type AddKeyProps = { label: string; taken: string[]; suggested?: string[]; onAdd(key: string): void } & AriaAttributes;

/** A button that asks for a map's new key. A key that is already `taken` is ignored. */
export function AddKey({ label, taken, suggested = [], onAdd, ...aria }: AddKeyProps) {
  return (
    <SearchMenu
      label="Type a name"
      trigger={<AddButton {...aria}>{label}</AddButton>}
      choices={suggested.filter((key) => !taken.includes(key)).map((key) => ({ value: key, label: key }))}
      onPick={(key) => taken.includes(key) || onAdd(key)}
      asTyped={(key) => (
        <>
          Add <Code>{key}</Code>
        </>
      )}
    />
  );
}

/** The same map with one key changed, in its old place. */
export function withKeyRenamed(map: JsonObject, from: string, to: string): JsonObject {
  return Object.fromEntries(Object.entries(map).map(([key, value]) => [key === from ? to : key, value]));
}

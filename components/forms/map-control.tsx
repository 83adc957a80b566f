"use client";

import { X } from "lucide-react";
import { useState } from "react";
import type { z } from "zod";
import { IconButton } from "@/components/ui/button";
import { cn } from "@/components/ui/cn";
import { Code } from "@/components/ui/code";
import { Field } from "@/components/ui/field";
import { Input } from "@/components/ui/input";
import { blankOf, itemField } from "@/lib/core/forms/form-fields";
import { isObject } from "@/lib/core/json";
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

  const rename = (from: string, to: string) =>
    form.set(path, Object.fromEntries(Object.entries(map).map(([key, item]) => [key === from ? to : key, item])));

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
              <KeyInput name={key} taken={keys} onRename={(to) => rename(key, to)} />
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
      <SearchMenu
        label="Type a name"
        trigger={<AddButton aria-label={`Add to ${field.title}`}>Add</AddButton>}
        choices={(suggest?.(field) ?? [])
          .filter((key) => !keys.includes(key))
          .map((key) => ({ value: key, label: key }))}
        onPick={(key) => keys.includes(key) || form.set([...path, key], blankOf(of))}
        asTyped={(key) => (
          <>
            Add <Code>{key}</Code>
          </>
        )}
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

"use client";

import { X } from "lucide-react";
import type { z } from "zod";
import { IconButton } from "@/components/ui/button";
import { asVariant, emptyValueOf, itemField } from "@/lib/core/forms/form-fields";
import { asText, type Json, valueAt } from "@/lib/core/json";
import { shapeOf } from "@/lib/core/spec/reader/shape";
import { Control } from "./control";
import { type ControlProps, useForm } from "./form-context";
import { ItemActions } from "./item-actions";
import { Group } from "./labelled";
import { AddButton } from "./menu-trigger";
import { Problems } from "./problems";
import { TextControl } from "./text-control";
import { VariantControl, VariantMenu } from "./variant-control";

interface ListProps extends ControlProps {
  of: z.core.$ZodType;
  /** What one item is called. */
  noun?: string;
  /** What a new item starts as. */
  starter?: Json;
}

export function ListControl(props: ListProps) {
  const value = useForm().valueAt(props.path);
  const items = Array.isArray(value) ? value : [];
  const isTyped = ["string", "number", "any", "union"].includes(shapeOf(props.of).type);
  return (
    <Group {...props}>
      {isTyped ? <TextRows {...props} items={items} /> : <Cards {...props} items={items} />}
      <Problems path={props.path} shownBelow={[...items.keys()]} />
    </Group>
  );
}

/** The last row is always empty, and typing in it makes it an item. */
function TextRows({ field, path, of, items }: ListProps & { items: Json[] }) {
  const form = useForm();
  const remove = (index: number) => form.set(items.length > 1 ? [...path, index] : path, undefined);
  const fallback = Array.isArray(field.default) && items.length === 0 ? field.default.join(", ") : "";
  return [...items.keys(), items.length].map((place) => (
    <div key={place} className="grid grid-cols-[minmax(0,1fr)_auto] items-start">
      <TextControl
        bare
        field={itemField(of, `${field.title} ${place + 1}`, field.holds)}
        path={[...path, place]}
        whenEmpty=""
        placeholder={fallback || (place === 0 ? "Add one" : "Add another")}
        onLeave={(text) => text === "" && place < items.length && remove(place)}
      />
      {place < items.length && (
        <IconButton
          icon={X}
          label={`Remove ${field.title} ${place + 1}`}
          className="mt-0.5 ml-1"
          onClick={() => remove(place)}
        />
      )}
    </div>
  ));
}

function Cards({ field, path, of, items, noun, starter }: ListProps & { items: Json[] }) {
  const form = useForm();
  const shape = shapeOf(of);
  const word = noun ?? shape.spelling.noun ?? "item";
  const add = (value: Json) => form.change({ type: "insert", path, value });
  const addButton = (
    <AddButton onClick={shape.type === "tagged" ? undefined : () => add(starter ?? emptyValueOf(of))}>
      Add {word}
    </AddButton>
  );

  return (
    <>
      {[...items.entries()].map(([place, item]) => {
        const name = `${word} ${place + 1}`;
        const props = { bare: true, field: itemField(of, name, field.holds), path: [...path, place] };
        const actions = <ItemActions path={path} index={place} count={items.length} name={name} />;
        return (
          <fieldset key={place} aria-label={name} className="card min-w-0 bg-panel/60 p-2.5">
            {shape.type === "tagged" ? (
              <VariantControl {...props} actions={actions} />
            ) : (
              <>
                <div className="-mt-1 mb-1 flex items-center justify-between">
                  <p className="truncate font-mono text-muted text-xs">{asText(valueAt(item, ["id"]) ?? name)}</p>
                  {actions}
                </div>
                <Control {...props} />
              </>
            )}
          </fieldset>
        );
      })}
      {shape.type === "tagged" ? (
        <VariantMenu union={of} trigger={addButton} onPick={(name) => add(asVariant(of, name, undefined))} />
      ) : (
        addButton
      )}
    </>
  );
}

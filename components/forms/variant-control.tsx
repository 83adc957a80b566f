"use client";

import type { ReactElement, ReactNode } from "react";
import type { z } from "zod";
import { asVariant } from "@/lib/core/forms/form-fields";
import { type Json, valueAt } from "@/lib/core/json";
import { describeVariants } from "@/lib/core/spec/describe";
import { shapeOf } from "@/lib/core/spec/reader/shape";
import { Control } from "./control";
import { Fields, type FieldsProps } from "./fields";
import { type ControlProps, useForm } from "./form-context";
import { Labelled } from "./labelled";
import { MenuTrigger } from "./menu-trigger";
import { useOffers } from "./offers";
import { SearchMenu } from "./search-menu";

interface VariantMenuProps {
  union: z.core.$ZodType;
  trigger: ReactElement;
  chosen?: string;
  onPick(name: string): void;
}

/** The kinds of a condition, an action or a middleware that fit the event. */
export function VariantMenu({ union, trigger, chosen, onPick }: VariantMenuProps) {
  const { event } = useOffers();
  const choices = describeVariants(union)
    .filter(({ name, events }) => !event || !events || events.includes(event) || name === chosen)
    // Kinds that are specific to this event are listed first.
    .sort((a, b) => Number(Boolean(b.events)) - Number(Boolean(a.events)))
    .map(({ name, title, description }) => ({ value: name, label: title, description, isChosen: name === chosen }));
  return <SearchMenu label="Search kinds" trigger={trigger} choices={choices} onPick={onPick} />;
}

interface VariantControlProps extends ControlProps, Pick<FieldsProps, "controls" | "omit" | "common"> {
  /** Shown beside the menu of kinds. */
  actions?: ReactNode;
  /** Converts the value to another kind. By default, only the keys that both kinds have are kept. */
  convert?(name: string): Json;
}

/** The control for a tagged union: a menu of kinds, and the chosen kind's fields. Kinds can nest, as "All of" does. */
export function VariantControl(props: VariantControlProps) {
  const { field, path, bare, actions, convert, omit = [], common, controls } = props;
  const form = useForm();
  const shape = shapeOf(field.schema);
  if (shape.type !== "tagged") return null;
  const value = form.valueAt(path);
  const defaultName = valueAt(field.default as Json, [shape.tag]);
  const name = value === undefined ? defaultName : valueAt(value, [shape.tag]);
  const variant = describeVariants(field.schema).find((each) => each.name === name);
  const schema = shape.options.get(String(name).toLowerCase())?.schema;
  const only = variant?.fields.length === 1 ? variant.fields[0] : undefined;
  // "All of" says what its one field is, so that field needs no heading of its own.
  const inner = only && holdsKinds(only.schema) && { [only.key]: nested };

  function choose(picked: string) {
    if (picked === name) return;
    // The default kind is written out too, since removing the value would remove its comments.
    form.set(path, convert?.(picked) ?? asVariant(field.schema, picked, value));
  }

  return (
    <div className="flex min-w-0 flex-col gap-3">
      <div className="grid grid-cols-[minmax(0,1fr)_auto] items-start">
        <Labelled
          field={{ ...field, description: variant?.description ?? field.description }}
          path={[...path, shape.tag]}
          bare={bare}
        >
          <VariantMenu
            union={field.schema}
            chosen={variant?.name}
            onPick={choose}
            trigger={<MenuTrigger placeholder="Choose one">{variant?.title ?? name?.toString()}</MenuTrigger>}
          />
        </Labelled>
        {actions}
      </div>
      {schema && (
        <Fields
          key={variant?.name}
          schema={schema}
          path={path}
          omit={[shape.tag, ...omit]}
          common={common}
          controls={{ ...inner, ...controls }}
        />
      )}
    </div>
  );
}

function holdsKinds(schema: z.core.$ZodType): boolean {
  const shape = shapeOf(schema);
  return shape.type === "tagged" || (shape.type === "list" && holdsKinds(shape.of));
}

function nested(props: ControlProps) {
  return (
    <div className="border-hook/40 border-l-2 pl-2">
      <Control {...props} bare />
    </div>
  );
}

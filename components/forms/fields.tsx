"use client";

import { Fragment, type ReactNode } from "react";
import type { z } from "zod";
import { Disclosure } from "@/components/ui/disclosure";
import { commonKeys, formFields } from "@/lib/core/forms/form-fields";
import type { Path } from "@/lib/core/json";
import type { FieldDescription } from "@/lib/core/spec/describe";
import { startsWith } from "@/lib/core/spec/reader/tree";
import { Control } from "./control";
import { type ControlProps, useForm } from "./form-context";
import { Problems } from "./problems";

export interface FieldsProps {
  /** An object's declaration. */
  schema: z.core.$ZodType;
  path: Path;
  /** The keys to show first, in this order. The rest go under "More options". */
  common?: string[];
  /** Keys that are edited elsewhere. */
  omit?: string[];
  /** Controls to use in place of the generated ones, by key. */
  controls?: Record<string, (props: ControlProps) => ReactNode>;
  /** Default values by key, for fields whose default depends on more than their declaration. */
  defaults?: Record<string, unknown>;
  /** Leaves out the map's own problems, for when several `Fields` share it. */
  isPart?: boolean;
  moreLabel?: string;
}

/** A form for the map at `path`, generated from its declaration. */
export function Fields(props: FieldsProps) {
  const { schema, path, common, omit = [], controls = {}, defaults = {}, isPart, moreLabel = "More options" } = props;
  const form = useForm();
  const fields = formFields(schema, form.valueAt(path))
    .filter(({ key }) => !omit.includes(key))
    .map((field) => (field.key in defaults ? { ...field, default: defaults[field.key] } : field));
  const first = (common ?? commonKeys(fields)).flatMap((key) => fields.filter((field) => field.key === key));
  const rest = fields.filter((field) => !first.includes(field));
  const isInUse = ({ key }: FieldDescription) =>
    form.valueAt([...path, key]) !== undefined || form.problems.some((each) => startsWith(each.path, [...path, key]));

  function controlOf(field: FieldDescription) {
    const own = { field, path: [...path, field.key] };
    const custom = Object.hasOwn(controls, field.key) ? controls[field.key] : undefined;
    return <Fragment key={field.key}>{custom ? custom(own) : <Control {...own} />}</Fragment>;
  }

  return (
    <div className="flex min-w-0 flex-col gap-4 has-[>:only-child:empty]:hidden">
      {!isPart && <Problems path={path} shownBelow={[...omit, ...fields.map(({ key }) => key)]} />}
      {first.map(controlOf)}
      {rest.length === 1 && rest.map(controlOf)}
      {rest.length > 1 && (
        <Disclosure look="fields" summary={moreLabel} wanted={rest.some(isInUse)}>
          {rest.map(controlOf)}
        </Disclosure>
      )}
    </div>
  );
}

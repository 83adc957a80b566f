import type { z } from "zod";
import { isObject, type Json, type JsonObject } from "@/lib/core/json";
import { describeFields, describeVariants, type FieldDescription } from "@/lib/core/spec/describe";
import { shapeOf } from "@/lib/core/spec/reader/shape";

type Schema = z.core.$ZodType;

const fewFields = 4;

/** `max_rows` becomes "Max rows". */
export function labelOf(key: string): string {
  const words = key.replaceAll("_", " ").replace(/([a-z])([A-Z])/g, (_, a, b) => `${a} ${b.toLowerCase()}`);
  return words.charAt(0).toUpperCase() + words.slice(1);
}

/** An object's fields as a form lists them. One that has no effect is listed only so that it can be cleared. */
export function formFields(schema: Schema, value: Json | undefined): FieldDescription[] {
  return describeFields(schema)
    .filter(({ key, description }) => !description.startsWith("Has no effect") || (isObject(value) && key in value))
    .map((field) => (field.title === field.key ? { ...field, title: labelOf(field.key) } : field));
}

/**
 * The keys of the fields that a form shows first. Values are ignored, so that no field moves while it is being filled
 * in.
 */
export function commonKeys(fields: FieldDescription[]): string[] {
  const isCommon = ({ key, required, holds }: FieldDescription, index: number) =>
    fields.length <= fewFields || required || holds !== undefined || key === "condition" || index < fewFields - 1;
  return fields.filter(isCommon).map(({ key }) => key);
}

export function isText({ schema }: FieldDescription): boolean {
  return ["string", "any", "union"].includes(shapeOf(schema).type);
}

/**
 * The parameter that most likely takes a value from elsewhere. That is the last required text, since a tool usually
 * lists its target, such as `path`, before its content.
 */
export function likeliestParam(params: FieldDescription[]): FieldDescription | undefined {
  return params.findLast((each) => each.required && isText(each)) ?? params.find(isText) ?? params[0];
}

/** A field for an item of a list or an entry of a map, which have no declaration of their own. */
export function itemField(schema: Schema, title: string, holds?: FieldDescription["holds"]): FieldDescription {
  return { key: title, title, description: "", type: "", required: true, aliases: [], holds, schema };
}

/** The initial value of a new field or list item: the first choice, or the empty value of its type. */
export function emptyValueOf(schema: Schema): Json {
  const shape = shapeOf(schema);
  if (shape.type === "enum") return shape.words[0] ?? "";
  if (shape.type === "tagged") return { [shape.tag]: shape.names[0] ?? "" };
  const blanks: Record<string, Json> = { object: {}, record: {}, list: [], number: 0, boolean: false };
  return blanks[shape.type] ?? "";
}

/**
 * Converts a condition, an action or a middleware to another kind, keeping the values that the new kind also takes. A
 * kind that contains others, such as `all_of` or `chain`, wraps the old value.
 */
export function asVariant(union: Schema, name: string, old: Json | undefined): JsonObject {
  const shape = shapeOf(union);
  if (shape.type !== "tagged") return {};
  const before = isObject(old) ? old : {};
  const fieldsOf = (kind: Json | undefined) => describeVariants(union).find((each) => each.name === kind)?.fields ?? [];
  const oldFields = fieldsOf(before[shape.tag]);
  const isKind = (schema: Schema) => {
    const inner = shapeOf(schema);
    return inner.type === "tagged" && inner.options === shape.options;
  };

  const next: JsonObject = { [shape.tag]: name };
  for (const field of fieldsOf(name)) {
    const inner = shapeOf(field.schema);
    const kept = before[field.key];
    const oldField = oldFields.find(({ key }) => key === field.key);
    const isAlike = oldField?.type === field.type && oldField.holds === field.holds;
    const isWorthKeeping = shape.tag in before && before[shape.tag] !== "always";
    if (kept !== undefined && isAlike && (field.choices?.includes(String(kept)) ?? true)) next[field.key] = kept;
    else if (isWorthKeeping && isKind(field.schema)) next[field.key] = before;
    else if (isWorthKeeping && inner.type === "list" && isKind(inner.of)) next[field.key] = [before];
  }
  return next;
}

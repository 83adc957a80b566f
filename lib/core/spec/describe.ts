import { z } from "zod";
import type { Holds } from "./field";
import { shapeOf } from "./reader/shape";

type Schema = z.core.$ZodType;

/** One field of a schema, as forms, hover help and the reference pages show it. */
export interface FieldDescription {
  key: string;
  title: string;
  description: string;
  /** The field's type in words, such as `list of text`. */
  type: string;
  /** The allowed values, if the field is an enum. */
  choices?: string[];
  default?: unknown;
  required: boolean;
  aliases: string[];
  holds?: Holds;
  /** The field's own schema. Nested fields are described on demand, because a schema can be recursive. */
  schema: Schema;
}

/** One kind of condition, action or middleware. */
export interface VariantDescription {
  name: string;
  title: string;
  description: string;
  aliases: string[];
  events?: readonly string[];
  /** Its fields, without the `type` or `name` field that identifies the kind. */
  fields: FieldDescription[];
}

/** The fields of an object, in the order declared. Anything else has none. */
export function describeFields(object: Schema): FieldDescription[] {
  const shape = shapeOf(object);
  if (shape.type !== "object") return [];
  return shape.keys.flatMap((key) => {
    const field = shape.fields.get(key.toLowerCase());
    return field ? [describeField(key, field.schema)] : [];
  });
}

export function describeVariants(union: Schema): VariantDescription[] {
  const shape = shapeOf(union);
  if (shape.type !== "tagged") return [];
  return shape.names.flatMap((name) => {
    const schema = shape.options.get(name.toLowerCase())?.schema;
    if (!schema) return [];
    const { title = name, description = "", aliases = [], events } = shapeOf(schema).meta;
    const fields = describeFields(schema).filter(({ key }) => key !== shape.tag);
    return [{ name, title, description, aliases, events, fields }];
  });
}

function describeField(key: string, schema: Schema): FieldDescription {
  const shape = shapeOf(schema);
  const { title = key, description = "", aliases = [], holds } = shape.meta;
  const unset = z.safeParse(schema, undefined);
  return {
    key,
    title,
    description,
    type: typeOf(schema),
    choices: shape.type === "enum" ? shape.words : undefined,
    default: unset.data,
    required: !unset.success,
    aliases,
    holds,
    schema,
  };
}

/** A schema's type in words. The depth is limited, because an MCP tool's schema can be recursive. */
function typeOf(schema: Schema, isPlural = false, depth = 0): string {
  const shape = depth < 4 ? shapeOf(schema) : ({ type: "any" } as const);
  const noun = (word: string) => (isPlural ? `${word}s` : word);
  switch (shape.type) {
    case "string":
      return "text";
    case "enum":
      return noun("choice");
    case "number":
    case "boolean":
      return noun(shape.type);
    case "any":
      return isPlural ? "values" : "any value";
    case "object":
    case "tagged":
      return noun("map");
    case "list":
      return `${noun("list")} of ${typeOf(shape.of, true, depth + 1)}`;
    case "record":
      return `${noun("map")} of ${typeOf(shape.of, true, depth + 1)}`;
    case "union":
      return [...new Set(shape.options.map((option) => typeOf(option, isPlural, depth + 1)))].join(" or ");
  }
}

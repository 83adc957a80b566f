import { z } from "zod";
import { type Spelling, spellingOf } from "@/lib/core/spec/spelling";

interface Field {
  key: string;
  schema: z.core.$ZodType;
}

type Form =
  | { type: "object"; keys: string[]; fields: Map<string, Field>; rest?: z.core.$ZodType }
  | { type: "tagged"; tag: string; names: string[]; options: Map<string, Field> }
  | { type: "union"; options: readonly z.core.$ZodType[] }
  | { type: "list" | "record"; of: z.core.$ZodType }
  | { type: "enum"; words: string[] }
  | { type: "string" | "number" | "boolean" | "any" };

/** What the reader needs to know of a declaration. `fields` and `options` are keyed by every spelling, in lower case. */
export type Shape = Form & { meta: z.GlobalMeta; spelling: Spelling };

const shapes = new WeakMap<z.core.$ZodType, Shape>();

/** What the reader needs to know of a zod schema, with wrappers such as `optional` removed. It is cached. */
export function shapeOf(schema: z.core.$ZodType): Shape {
  let shape = shapes.get(schema);
  if (!shape) {
    const inner = innerOf(schema);
    const base = inner ? shapeOf(inner) : { ...formOf(schema), meta: {}, spelling: {} };
    const meta = { ...base.meta, ...z.globalRegistry.get(schema) };
    shape = { ...base, meta, spelling: { ...base.spelling, ...spellingOf(schema) } };
    shapes.set(schema, shape);
  }
  return shape;
}

function definitionOf(schema: z.core.$ZodType) {
  return (schema as z.core.$ZodTypes)._zod.def;
}

function innerOf(schema: z.core.$ZodType): z.core.$ZodType | undefined {
  const definition = definitionOf(schema);
  if (definition.type === "lazy") return definition.getter();
  if (definition.type === "pipe") return definition.in;
  return "innerType" in definition ? definition.innerType : undefined;
}

function formOf(schema: z.core.$ZodType): Form {
  const definition = definitionOf(schema);
  switch (definition.type) {
    case "object": {
      const fields = Object.entries(definition.shape).map(([key, schema]) => ({ key, schema }));
      const { catchall } = definition;
      const rest = catchall && definitionOf(catchall).type !== "never" ? catchall : undefined;
      return { type: "object", keys: fields.map(({ key }) => key), fields: bySpelling(fields), rest };
    }
    case "union": {
      if (!("discriminator" in definition)) return { type: "union", options: definition.options };
      const tag = String(definition.discriminator);
      const options = definition.options.flatMap((schema) => tagsOf(schema, tag).map((key) => ({ key, schema })));
      return { type: "tagged", tag, names: options.map(({ key }) => key), options: bySpelling(options) };
    }
    case "array":
      return { type: "list", of: definition.element };
    case "record":
      return { type: "record", of: definition.valueType };
    case "enum":
      return { type: "enum", words: Object.values(definition.entries).map(String) };
    case "string":
    case "number":
    case "boolean":
      return { type: definition.type };
    default:
      return { type: "any" };
  }
}

function tagsOf(option: z.core.$ZodType, tag: string): string[] {
  return [...(option._zod.propValues?.[tag] ?? [])].map(String);
}

function aliasesOf(schema: z.core.$ZodType): string[] {
  const definition = definitionOf(schema);
  return z.globalRegistry.get(schema)?.aliases ?? ("innerType" in definition ? aliasesOf(definition.innerType) : []);
}

function bySpelling(fields: Field[]): Map<string, Field> {
  const aliases = fields.flatMap((field) => aliasesOf(field.schema).map((alias) => [alias, field] as const));
  const names = fields.map((field) => [field.key, field] as const);
  return new Map([...aliases, ...names].map(([spelling, field]) => [spelling.toLowerCase(), field]));
}

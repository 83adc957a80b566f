import { z } from "zod";
import { isBigInteger } from "@/lib/core/big-integers";
import { asText, isObject, type Json, type JsonObject, type Path, valueAt } from "@/lib/core/json";
import type { ToolDeclaration } from "./tool";

type Spellings = Pick<ToolDeclaration, "paramAliases">;

const inputSchemas = new WeakMap<ToolDeclaration, JsonObject>();
const inputShapes = new WeakMap<ToolDeclaration, z.ZodType>();

/** The tool's parameters as a form reads them. Only `tool.input` is for checking a call. */
export function inputShapeOf(tool: ToolDeclaration): z.ZodType {
  const shape = inputShapes.get(tool) ?? (tool.inputSchema && shapeFromJson(tool.inputSchema)) ?? tool.input;
  inputShapes.set(tool, shape);
  return shape;
}

/** Converts JSON Schema to a zod schema. Undefined if it uses features that zod can't convert. */
export function shapeFromJson(schema: JsonObject): z.ZodType | undefined {
  try {
    return z.fromJSONSchema(schema);
  } catch {
    return undefined;
  }
}

/** The tool's parameters as JSON Schema. */
export function inputSchemaOf(tool: ToolDeclaration): JsonObject {
  const known = tool.inputSchema ?? inputSchemas.get(tool);
  if (known) return known;
  const { $schema: _, ...schema } = tool.input.toJSONSchema({
    io: "input",
    unrepresentable: "any",
    // These are for the editor. A strict provider or MCP client refuses a keyword that it doesn't know.
    override({ jsonSchema }) {
      delete jsonSchema.holds;
      delete jsonSchema.aliases;
    },
  }) as JsonObject;
  inputSchemas.set(tool, schema);
  return schema;
}

/** A parameter's canonical name, given that name or one of its aliases. */
export function paramName(tool: Spellings | undefined, spelling: string): string {
  const aliases = tool?.paramAliases ?? {};
  return (Object.hasOwn(aliases, spelling) && aliases[spelling]) || spelling;
}

/** Renames each parameter to its canonical name, so that an alias can't be used to bypass a hook or a rule. */
export function canonicalParams(tool: Spellings | undefined, params: JsonObject): JsonObject {
  return Object.fromEntries(Object.entries(params).map(([key, value]) => [paramName(tool, key), value]));
}

/** Reads a parameter by any of its spellings. */
export function paramAt(tool: Spellings | undefined, params: JsonObject, path: Path): Json | undefined {
  const [first, ...rest] = path;
  if (first === undefined) return params;
  return valueAt(params, [Object.hasOwn(params, first) ? first : paramName(tool, String(first)), ...rest]);
}

/**
 * Converts rendered parameters to the tool's types, so that a number becomes text where the tool takes text. `typed`
 * has the original text of numbers and booleans, such as `3.10`, at the same keys.
 */
export function fitParams(tool: ToolDeclaration | undefined, params: JsonObject, typed: JsonObject = {}): JsonObject {
  const fitted = canonicalParams(tool, params);
  return tool ? (fit(fitted, inputSchemaOf(tool), canonicalParams(tool, typed)) as JsonObject) : fitted;
}

function fit(value: Json, declared: Json | undefined, typed: Json | undefined): Json {
  if (!isObject(declared)) return value;
  if (value === null) return declared.type === "string" ? "" : value;
  const options = optionsOf(declared);
  const takes = (type: string) => options.some((option) => option.type === type);
  const schema = (options.length === 1 && options[0]) || declared;
  if (takes("string") && typeof typed === "string") return typed;
  if (schema.type === "string") return asText(value);
  // Sluice's own tools reject a `bigint` as a `number`, so a parameter that also takes text gets it as text.
  if (typeof value === "bigint" && takes("string") && !takes("integer")) return asText(value);
  // A file's long run of digits is read as text, and so is a big integer from a database.
  const wantsNumber = schema.type === "integer" || schema.type === "number";
  if (wantsNumber && typeof value === "string" && isBigInteger(value)) return BigInt(value);
  if (Array.isArray(value)) return value.map((item, index) => fit(item, schema.items, valueAt(typed, [index])));
  if (!isObject(value)) return value;
  const schemaFor = (key: string) => valueAt(schema, ["properties", key]) ?? schema.additionalProperties;
  return Object.fromEntries(
    Object.entries(value).map(([key, item]) => [key, fit(item, schemaFor(key), valueAt(typed, [key]))]),
  );
}

/** A schema for each kind of value, other than null, that a schema takes. */
function optionsOf(schema: JsonObject): JsonObject[] {
  const { type, anyOf } = schema;
  const options: Json | undefined = Array.isArray(type) ? type.map((each) => ({ ...schema, type: each })) : anyOf;
  return Array.isArray(options) ? options.filter(isObject).filter((option) => option.type !== "null") : [schema];
}

/** What is wrong with the parameters, in words that a model can act on. */
export function problemWith(tool: ToolDeclaration, params: JsonObject): string | undefined {
  const { error } = tool.input.safeParse(params);
  if (!error) return undefined;
  const problems = error.issues
    .slice(0, 5)
    .map(({ path, message }) => [path.join("."), message].filter(Boolean).join(": "));
  return `The arguments don't fit ${tool.id}. ${problems.join("; ")}`;
}

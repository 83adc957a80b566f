import { z } from "zod";
import { describeVariants } from "./describe";
import { type Shape, shapeOf } from "./reader/shape";

type JsonSchema = z.core.JSONSchema.JSONSchema;

/** Marks a key as valid but hides it from completion. VS Code and the YAML language server both read this keyword. */
const unlisted = { doNotSuggest: true };

/** Converts a schema to JSON Schema that suggests the canonical spellings and also accepts the others. */
export function jsonSchemaOf(declaration: z.ZodType): JsonSchema {
  return z.toJSONSchema(declaration, {
    io: "input",
    target: "draft-7",
    unrepresentable: "any",
    override({ zodSchema, jsonSchema }) {
      offerBareKinds(zodSchema, jsonSchema);
      allowSpellings(shapeOf(zodSchema), jsonSchema);
    },
  });
}

/** The short form `condition: tool_failed`, for kinds that need no settings. */
function offerBareKinds(declaration: z.core.$ZodType, schema: JsonSchema): void {
  if (!schema.oneOf || schema.oneOf.some((option) => "const" in option)) return;
  const bare = describeVariants(declaration).filter(({ fields }) => !fields.some(({ required }) => required));
  schema.oneOf = [
    ...schema.oneOf,
    ...bare.map(({ name, title, description }) => ({ const: name, title, description })),
  ];
}

function allowSpellings(shape: Shape, schema: JsonSchema): void {
  const { shorthand, synonyms = {}, ignored = [], unsupported = [], otherKeys = [], reshape } = shape.spelling;
  if (shape.type === "enum" && schema.enum) schema.enum = [...new Set([...schema.enum, ...Object.keys(synonyms)])];
  if (shape.type === "object" && schema.properties) {
    const aliases = [...shape.fields].filter(([written, { key }]) => written !== key.toLowerCase());
    const others = [...aliases.map(([written]) => written), ...ignored, ...unsupported, ...otherKeys];
    schema.properties = { ...Object.fromEntries(others.map((key) => [key, unlisted])), ...schema.properties };
    schema.required &&= schema.required.filter((name) => !aliases.some(([, { key }]) => key === name));
    // The keys that `reshape` accepts aren't declared, so any key is allowed. `type` stays required, to identify the
    // kind.
    if (reshape)
      Object.assign(schema, { additionalProperties: true, required: shape.fields.has("type") ? ["type"] : [] });
  }
  if (!schema.type) return;
  if (reshape && shape.type !== "object") addAlternative(schema, {});
  else if (shorthand === "enabled") addAlternative(schema, { type: "boolean" });
  else if (shorthand || shape.type === "list") addAlternative(schema, { type: "string" });
}

function addAlternative(schema: JsonSchema, alternative: JsonSchema): void {
  const { title, description, ...canonical } = schema;
  for (const key of Object.keys(canonical)) delete schema[key];
  schema.anyOf = [canonical, alternative];
}

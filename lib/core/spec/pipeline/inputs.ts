import { z } from "zod";
import { SluiceError } from "@/lib/core/errors";
import { isObject, type Json, type JsonObject, valueAt } from "@/lib/core/json";
import { anyValue, field } from "@/lib/core/spec/field";
import { advice, quoted } from "@/lib/core/spec/reader/nearest";
import { withSpellings } from "@/lib/core/spec/spelling";

export const inputTypes = ["string", "number", "boolean", "array", "object"] as const;

export const inputSchema = withSpellings(
  z.strictObject({
    type: field("Type", "The kind of value.", z.enum(inputTypes)),
    default: field(
      "Default",
      "Used when a run gives no value. Without it, the input is required.",
      anyValue.optional(),
    ),
    description: field("Description", "Shown where a person is asked for the value.", z.string().optional()),
  }),
  { shorthand: "type" },
);

export type Input = z.output<typeof inputSchema>;
export type Inputs = Record<string, Input>;

const typeWords = { string: "text", number: "a number", boolean: "true or false", array: "a list", object: "a map" };

/** Describes a type mismatch, such as "must be a list, not text". Undefined if the value has the input's type. */
export function typeProblem({ type }: Input, value: Json): string | undefined {
  const found = typeOf(value);
  return found === type ? undefined : `must be ${typeWords[type]}, not ${found ? typeWords[found] : "empty"}`;
}

function typeOf(value: Json): Input["type"] | undefined {
  if (value === null) return undefined;
  if (Array.isArray(value)) return "array";
  if (isObject(value)) return "object";
  if (typeof value === "string") return "string";
  return typeof value === "boolean" ? "boolean" : "number";
}

/**
 * The values that a run starts with: those given, and the defaults of the rest. Throws an error that names each input
 * that doesn't fit. Returns nothing for a pipeline with no `inputs`, in which `{{inputs.NAME}}` is plain text.
 */
export function resolveInputs(declared: Inputs | undefined, given: JsonObject = {}): JsonObject | undefined {
  const names = Object.keys(declared ?? {});
  const problems = Object.keys(given)
    .filter((name) => !names.includes(name))
    .slice(0, 5)
    .map(
      (name) => `There is no input ${quoted(name)}. ${declared ? advice(name, names) : "This pipeline takes none."}`,
    );

  const values = Object.entries(declared ?? {}).map(([name, input]): [string, Json] => {
    const value = valueAt(given, [name]) ?? input.default;
    const problem = value === undefined ? `is missing. Give it as ${typeWords[input.type]}` : typeProblem(input, value);
    if (problem) problems.push(`The input ${quoted(name)} ${problem}.`);
    return [name, value ?? null];
  });
  if (problems.length > 0) throw new SluiceError("invalid", problems.join(" "));
  return declared && Object.fromEntries(values);
}

/** Keeps only the values of inputs that the pipeline declares. */
export function declaredOnly(declared: Inputs | undefined, values: JsonObject = {}): JsonObject {
  return Object.fromEntries(Object.entries(values).filter(([name]) => Object.hasOwn(declared ?? {}, name)));
}

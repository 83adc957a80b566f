import { type Json, type JsonObject, jsonText, readJsonText, valueAt } from "@/lib/core/json";
import { type Input, type Inputs, typeProblem } from "@/lib/core/spec/pipeline/inputs";

/** The text that a form starts with for an input's value. `readTypedInputs` reads it back as the same value. */
export function textOfInput(value: Json | undefined): string {
  if (value === undefined || typeof value === "string") return value ?? "";
  const isLine = (item: Json) => typeof item === "string" && /^[^\s[{](.*\S)?$/.test(item);
  if (Array.isArray(value) && value.length > 0 && value.every(isLine)) return value.join("\n");
  return jsonText(value, 2);
}

/** The values that a form's texts stand for, and a message for each that doesn't fit, both by the input's name. */
export function readTypedInputs(inputs: Inputs, texts: Record<string, string>) {
  const values: JsonObject = {};
  const problems = new Map<string, string>();
  for (const [name, input] of Object.entries(inputs)) {
    const read = readTyped(input, String(valueAt(texts, [name]) ?? ""));
    if ("problem" in read) problems.set(name, read.problem);
    else values[name] = read.value;
  }
  return { values, problems };
}

const advice = {
  number: "Enter a number, such as 3 or 0.5.",
  boolean: "Choose true or false.",
  array: "This isn't valid JSON. Fix it, or write one item on each line.",
  object: 'Enter a map as JSON, such as {"key": "value"}.',
};

function readTyped(input: Input, text: string): { value: Json } | { problem: string } {
  const { type } = input;
  const trimmed = text.trim();
  if (trimmed === "" && input.default === undefined) return { problem: "This input is required." };
  if (type === "string") return { value: text };
  if (type === "array" && !/^[[{]/.test(trimmed)) {
    return { value: trimmed.split(/\r?\n/).flatMap((line) => line.trim() || []) };
  }
  try {
    const value = readJsonText(trimmed);
    const problem = typeProblem(input, value);
    return problem ? { problem: `This ${problem}.` } : { value };
  } catch {
    return { problem: advice[type] };
  }
}

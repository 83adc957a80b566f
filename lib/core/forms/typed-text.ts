import type { z } from "zod";
import { type Json, jsonText, readJsonText } from "@/lib/core/json";
import { shapeOf } from "@/lib/core/spec/reader/shape";

/** What text typed into a field stands for. Text that is no value of the field's kind stays text, to be explained. */
export function valueOfText(text: string, schema: z.core.$ZodType): Json {
  const { type } = shapeOf(schema);
  if (type === "string" || type === "enum") return text;
  if (/^\s*-?(\d+\.?\d*|\.\d+)\s*$/.test(text) && type === "number") return Number(text);
  try {
    return readJsonText(text);
  } catch {
    return text;
  }
}

/** The reverse. Text that would be read as another value is put in quotes. */
export function textOfValue(value: Json | undefined, schema: z.core.$ZodType): string {
  if (value === undefined || value === null) return "";
  return typeof value === "string" && valueOfText(value, schema) === value ? value : jsonText(value);
}

/** Puts a source field into a template: in place of the one that it consists of, or else at the caret or the end. */
export function withPlaceholder(template: string, placeholder: string, caret?: number): string {
  const body = template.replace(/\n$/, "");
  if (/^\{\{[^{}]*\}\}$/.test(body)) return placeholder + template.slice(body.length);
  const at = caret ?? body.length;
  return template.slice(0, at) + placeholder + template.slice(at);
}

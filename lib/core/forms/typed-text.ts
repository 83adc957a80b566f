import type { z } from "zod";
import { type Json, jsonText, readJsonText } from "@/lib/core/json";
import { shapeOf } from "@/lib/core/spec/reader/shape";

/** Parses the text of a form field. Text that doesn't parse is returned as it is, so that validation can report it. */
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

/** The inverse of `valueOfText`. A string that would be parsed as another value is put in quotes. */
export function textOfValue(value: Json | undefined, schema: z.core.$ZodType): string {
  if (value === undefined || value === null) return "";
  return typeof value === "string" && valueOfText(value, schema) === value ? value : jsonText(value);
}

/**
 * Inserts a placeholder at the caret or the end of a template. If the template is one placeholder, that is replaced.
 */
export function withPlaceholder(template: string, placeholder: string, caret?: number): string {
  const body = template.replace(/\n$/, "");
  if (/^\{\{[^{}]*\}\}$/.test(body)) return placeholder + template.slice(body.length);
  const at = caret ?? body.length;
  return template.slice(0, at) + placeholder + template.slice(at);
}

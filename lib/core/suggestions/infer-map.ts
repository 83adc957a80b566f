import { asText, isObject, type Json, type JsonObject, mapStrings, textsIn } from "@/lib/core/json";
import { type MomentCall, readCall } from "@/lib/core/rules/moment";
import { parseTemplate, type TemplatePart } from "@/lib/core/template/parse";

/** A value that a hook on a call could read, with the path of its placeholder, such as `tool.result.stdout`. */
export interface Field {
  path: string;
  text: string;
}

const mostFields = 40;
const deepestField = 5;
/** A shorter value is often in a text by chance. */
const shortValue = 2;
/**
 * With more text than this around the copied values, an argument is taken to be the model's own writing, not a
 * template.
 */
const mostConstantCharacters = 400;
const envelopeKeys = ["success", "data", "error", "metadata"];

/** The fields of a call's arguments and result. If two have the same value, a placeholder should name the first. */
export function fieldsOf({ params, result }: MomentCall): Field[] {
  const fields: Field[] = [];
  const visit = (value: Json | undefined, path: string, depth: number) => {
    if (value === undefined || value === null || typeof value === "boolean" || fields.length >= mostFields) return;
    if (value !== "" && (depth > 0 || typeof value !== "object")) fields.push({ path, text: asText(value) });
    if (typeof value !== "object" || depth >= deepestField) return;
    for (const [key, item] of Object.entries(Array.isArray(value) ? value.slice(0, 1) : value)) {
      const parent = path === "tool.result.data" && !envelopeKeys.includes(key) ? "tool.result" : path;
      if (/^[\w-]+$/.test(key)) visit(item, `${parent}.${key}`, depth + 1);
    }
  };
  visit(params, "tool.params", 0);
  visit(result?.data, "tool.result.data", 1);
  visit(result?.error, "tool.error", 1);
  return fields;
}

/**
 * The maps that would give a later call's arguments from an earlier call's fields. There are two where it matters
 * whether a short value, such as an exit code, was copied. `fields` must be sorted with the longest first.
 */
export function inferMaps(fields: Field[], params: JsonObject): JsonObject[] {
  const texts = textsIn(params);
  const room = 2 * fields.reduce((sum, { text }) => sum + text.length, mostConstantCharacters);
  if (texts.some((text) => text.length > room || text.includes("{{"))) return [];
  const long = fields.filter(({ text }) => text.trim().length > shortValue);
  return (long.length < fields.length ? [long, fields] : [long])
    .map((usable) => mapOf(params, usable) as JsonObject)
    .filter((map) => constantsOf(map).join("").length <= mostConstantCharacters);
}

function mapOf(value: Json, fields: Field[], isWhole = true): Json {
  if (value === null || typeof value === "boolean") return value;
  const same = isWhole && typeof value === "object" ? undefined : fields.find(({ text }) => text === asText(value));
  if (same) return `{{${same.path}}}`;
  if (typeof value === "string") return templateOf(value, fields);
  if (Array.isArray(value)) return value.map((item) => mapOf(item, fields, false));
  if (!isObject(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, mapOf(item, fields, false)]));
}

function templateOf(text: string, fields: Field[]): string {
  for (const [index, field] of fields.entries()) {
    // An agent often drops the last newline of an output. A placeholder can't, which matters little at a text's end.
    const trimmed = field.text.trimEnd();
    const isTrimmed = !text.includes(field.text) && trimmed !== "" && text.endsWith(trimmed);
    const [at, { length }] = isTrimmed
      ? [text.length - trimmed.length, trimmed]
      : [text.indexOf(field.text), field.text];
    if (at < 0 || splitsWord(text, at) || splitsWord(text, at + length)) continue;
    const [before, after] = [text.slice(0, at), text.slice(at + length)];
    const shorter = fields.slice(index + 1);
    return `${templateOf(before, shorter)}{{${field.path}}}${templateOf(after, shorter)}`;
  }
  return text;
}

function splitsWord(text: string, at: number): boolean {
  return at > 0 && /^[a-z\d]{2}$/i.test(text.slice(at - 1, at + 1));
}

/** The text of a map that is not placeholders. */
export function constantsOf(map: Json): string[] {
  return textsIn(map).flatMap((text) => parseTemplate(text).filter((part) => typeof part === "string"));
}

export function hasPlaceholder(map: Json | undefined): boolean {
  return map !== undefined && textsIn(map).some((text) => text.includes("{{"));
}

/** Returns a function that tells whether a pipe with this map, fired by the call `source`, would produce `params`. */
export function matcherOf(map: JsonObject): (source: MomentCall, params: JsonObject) => boolean {
  const parsed = new Map<string, TemplatePart[]>();
  mapStrings(map, (text) => parsed.set(text, parseTemplate(text)).size);
  const fits = (template: Json, value: Json | undefined, source: MomentCall): boolean => {
    if (value === undefined) return false;
    if (typeof template === "string") {
      const parts = parsed.get(template)?.map((part) => {
        if (typeof part === "string") return part;
        const [term] = part.terms;
        return asText((term?.type === "path" ? readCall(source, term.path.slice(1)) : "") ?? "");
      });
      return parts?.join("").trimEnd() === asText(value).trimEnd();
    }
    if (typeof template !== "object" || template === null || typeof value !== "object" || value === null) {
      return template === value;
    }
    const entries = Object.entries(template);
    const items: Record<string, Json | undefined> = { ...(value as JsonObject) };
    return (
      entries.length === Object.keys(items).length && entries.every(([key, part]) => fits(part, items[key], source))
    );
  };
  return (source, params) => fits(map, params, source);
}

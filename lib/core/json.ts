import { markBigInteger, markedInteger, markInJson, unmarkInJson } from "./big-integers";

/** A `bigint` is an integer above 2^53. Only `readJsonText` and `jsonText` keep one as a number in JSON text. */
export type Json = string | number | bigint | boolean | null | Json[] | JsonObject;
export type JsonObject = { [key: string]: Json };

/** Keys and list indices that lead into a value. */
export type Path = (string | number)[];

export function isObject(value: unknown): value is JsonObject {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** `JSON.parse`, but big integers keep their digits. */
export function readJsonText<Value = Json>(text: string): Value {
  const value = JSON.parse(text);
  const marked = markInJson(text);
  return marked === text ? value : JSON.parse(marked, (_, item) => markedInteger(item) ?? item);
}

/** `JSON.stringify`, but big integers are written as numbers. */
export function jsonText(value: unknown, indent?: number): string {
  const text = JSON.stringify(value, null, indent);
  // `JSON.stringify` writes a `bigint` as digits in quotes. If the text has none, no second pass is needed.
  return /"-?\d{16,}"/.test(text) ? unmarkInJson(JSON.stringify(value, markBigInteger, indent)) : text;
}

/** Text stays as it is; anything else becomes JSON. */
export function asText(value: Json): string {
  return typeof value === "string" ? value : jsonText(value);
}

/** Parses JSON text. Undefined if it is invalid. */
export function parseJson(text: string): Json | undefined {
  try {
    return readJsonText(text);
  } catch {
    return undefined;
  }
}

/** Parses JSON text. Undefined if it is invalid or isn't an object. */
export function parseObject(text: string): JsonObject | undefined {
  const value = parseJson(text);
  return isObject(value) ? value : undefined;
}

/** A copy of `value` with every string, keys aside, replaced by what `change` returns for it. */
export function mapStrings(value: Json, change: (text: string, path: Path) => Json, path: Path = []): Json {
  if (typeof value === "string") return change(value, path);
  if (Array.isArray(value)) return value.map((item, index) => mapStrings(item, change, [...path, index]));
  if (!isObject(value)) return value;
  return Object.fromEntries(
    Object.entries(value).map(([key, item]) => [key, mapStrings(item, change, [...path, key])]),
  );
}

/** A copy of `value` with every string and every key replaced by what `change` returns for it. */
export function mapText<Value>(value: Value, change: (text: string) => string): Value {
  const walk = (part: unknown): unknown => {
    if (typeof part === "string") return change(part);
    if (Array.isArray(part)) return part.map(walk);
    if (!isObject(part)) return part;
    return Object.fromEntries(Object.entries(part).map(([key, item]) => [change(key), walk(item)]));
  };
  return walk(value) as Value;
}

/** Follows own keys and list indices (negative from the end) only, so no path reaches a prototype. */
export function valueAt(root: Json | undefined, path: Path): Json | undefined {
  let value = root;
  for (const step of path) {
    if (Array.isArray(value)) value = /^-?\d+$/.test(String(step)) ? value.at(Number(step)) : undefined;
    else if (isObject(value) && Object.hasOwn(value, step)) value = value[step];
    else return undefined;
  }
  return value;
}

/** Deep equality, in which the order of keys doesn't matter. */
export function jsonEquals(a: Json | undefined, b: Json | undefined): boolean {
  if (Array.isArray(a) && Array.isArray(b))
    return a.length === b.length && a.every((item, at) => jsonEquals(item, b[at]));
  if (!isObject(a) || !isObject(b)) return a === b;
  const keys = Object.keys(a);
  return keys.length === Object.keys(b).length && keys.every((key) => jsonEquals(a[key], valueAt(b, [key])));
}

/** Caches `textsIn`, since every hook on an event reads the same arguments and result, which never change. */
const textsByValue = new WeakMap<Json[] | JsonObject, string[]>();

/**
 * Every distinct scalar inside a value, as text, so that a pattern can be tested against these instead of escaped JSON.
 */
export function textsIn(value: Json): string[] {
  if (typeof value !== "object" || value === null) return [value === null ? "" : asText(value)];
  const texts = textsByValue.get(value) ?? [...new Set(Object.values(value).flatMap(textsIn))];
  textsByValue.set(value, texts);
  return texts;
}

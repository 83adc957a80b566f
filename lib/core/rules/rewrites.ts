import type { ToolResult } from "@/lib/core/catalog/tool";
import { isObject, type Json, type JsonObject } from "@/lib/core/json";
import { compilePattern } from "@/lib/core/patterns/pattern";
import { redactedMark } from "@/lib/core/secrets/find-secrets";
import type { Hook } from "@/lib/core/spec/hooks/hook";
import { stepsOf } from "@/lib/core/spec/hooks/steps";
import { parsePath } from "@/lib/core/template/parse";

interface Rewrite {
  set: JsonObject;
  remove: string[];
}

export function rewriteParams(params: JsonObject, { set, remove }: Rewrite): JsonObject {
  return Object.fromEntries(Object.entries({ ...params, ...set }).filter(([key]) => !remove.includes(key)));
}

/** Applies a rewrite to a result. As in `{{tool.result.…}}`, a path that names no top-level field is under `data`. */
export function rewriteResult(result: ToolResult, { set, remove }: Rewrite): ToolResult {
  const changes = [...Object.entries(set), ...remove.map((path) => [path, undefined] as const)];
  const rewritten = changes.reduce<Json | undefined>(
    (envelope, [text, value]) => {
      const path = parsePath(text);
      return put(envelope, Object.hasOwn(result, path[0] ?? "") ? path : ["data", ...path], value);
    },
    { ...result },
  );
  return { success: result.success, data: null, error: null, metadata: {}, ...(rewritten as JsonObject) };
}

/** Every pattern that one of these hooks could redact. */
export function redactPatternsOf(hooks: Hook[]): string[] {
  return hooks
    .filter(({ enabled, mode }) => enabled && mode !== "watch")
    .flatMap(({ action }) => stepsOf(action))
    .flatMap((step) => (step.type === "transform_result" ? step.redact : []));
}

/** Redacts every match, in keys too, and counts the texts that had one. */
export function redactResult(result: ToolResult, patterns: string[]): { result: ToolResult; count: number } {
  let count = 0;
  const redactText = (text: string) => {
    const clean = patterns.reduce((rest, source) => compilePattern(source).replaceAll(rest, redactedMark), text);
    if (clean !== text) count += 1;
    return clean;
  };
  const redact = (value: Json): Json => {
    if (typeof value === "string") return redactText(value);
    if (typeof value === "number" || typeof value === "bigint")
      return redactText(String(value)) === String(value) ? value : redactedMark;
    if (Array.isArray(value)) return value.map(redact);
    if (!isObject(value)) return value;
    return Object.fromEntries(Object.entries(value).map(([key, item]) => [redactText(key), redact(item)]));
  };
  const { success, data, error, metadata } = result;
  const clean = {
    success,
    data: redact(data),
    error: error && redactText(error),
    metadata: redact(metadata) as JsonObject,
  };
  return { result: clean, count };
}

/** A copy with `value` at `path`, or without that entry when `value` is undefined. */
function put(root: Json | undefined, [key, ...rest]: string[], value: Json | undefined): Json | undefined {
  if (key === undefined) return value;
  if (Array.isArray(root) && /^-?\d+$/.test(key)) {
    const target = Number(key) < 0 ? root.length + Number(key) : Number(key);
    return root
      .map((item, index) => (index === target ? put(item, rest, value) : item))
      .filter((item) => item !== undefined);
  }
  if (!isObject(root) && value === undefined) return root;
  const entries = new Map(isObject(root) ? Object.entries(root) : []);
  const child = put(entries.get(key), rest, value);
  if (child === undefined) entries.delete(key);
  else entries.set(key, child);
  return Object.fromEntries(entries);
}

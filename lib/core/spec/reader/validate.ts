import type { z } from "zod";
import { isObject, type Json, type Path, valueAt } from "@/lib/core/json";
import { spanAt } from "./locate";
import { advice, oneOf, quoted } from "./nearest";
import type { CanonicalTree } from "./read-tree";
import { formatPath } from "./report";
import { jsonOf, subtreeAt } from "./tree";

const kinds: Record<string, string> = {
  string: "text",
  number: "a number",
  int: "a whole number",
  boolean: "`true` or `false`",
  array: "a list",
  object: "a map of keys and values",
  record: "a map of keys and values",
};

/**
 * Checks the canonical value at `path` against its schema, and reports each issue in words for the user. Issues for
 * which `isDeferred` returns true are skipped, because they can only be checked later.
 */
export function validate<Schema extends z.ZodType>(
  schema: Schema,
  { text, tree, reading }: CanonicalTree,
  path: Path = [],
  isDeferred?: (issue: z.core.$ZodIssue, found: Json | undefined) => boolean,
): z.output<Schema> | undefined {
  const subject = subtreeAt(tree, path);
  const value = subject ? jsonOf(subject) : {};
  const result = schema.safeParse(value);
  if (result.success) return result.data;

  const errors = reading.problems.filter(({ severity }) => severity === "error");
  const reported = new Set([...errors.map((error) => error.path), ...reading.explained].map(formatPath));
  for (const issue of result.error.issues) {
    const found = valueAt(value, issue.path as Path);
    const where = [...path, ...(issue.path as Path)];
    if (reported.has(formatPath(where)) || isDeferred?.(issue, found)) continue;
    const message = describe(issue, where, found);
    reading.problems.push({ severity: "error", message, path: where, span: spanAt(text, tree, where) });
  }
  return undefined;
}

function describe(issue: z.core.$ZodIssue, path: Path, found: Json | undefined): string {
  const key = path.findLast((step) => typeof step === "string");
  const name = key === undefined ? "The file" : `${path.at(-1) === key ? "" : "Each item of "}${quoted(key)}`;
  const choices = "values" in issue ? issue.values : "options" in issue ? issue.options : undefined;
  if (found === undefined && issue.code !== "custom") {
    return `${name} is missing. Add it${Array.isArray(choices) ? `, as ${oneOf(choices)}` : ""}.`;
  }

  switch (issue.code) {
    case "invalid_type":
      return `${name} must be ${kinds[issue.expected] ?? issue.expected}, not ${kindOf(found)}.`;
    case "too_small":
      if (issue.origin === "string" || issue.origin === "array") {
        if (issue.minimum === 1) return `${name} can't be empty.`;
        return `${name} needs at least ${issue.minimum} ${issue.origin === "array" ? "items" : "characters"}.`;
      }
      return `${name} must be ${issue.inclusive ? "at least" : "more than"} ${issue.minimum}.`;
    case "too_big": {
      const unit = { string: " characters", array: " items" }[issue.origin as string] ?? "";
      return `${name} must be ${issue.inclusive ? "at most" : "less than"} ${issue.maximum}${unit}.`;
    }
    case "invalid_value":
    case "invalid_union": {
      const hint = Array.isArray(choices) ? ` ${advice(String(found), choices.map(String))}` : "";
      return `${name} can't be ${kindOf(found)}.${hint}`;
    }
    default:
      return issue.message.endsWith(".") ? issue.message : `${name} isn't valid. ${issue.message}.`;
  }
}

function kindOf(value: Json | undefined): string {
  if (value === null) return "empty";
  if (Array.isArray(value)) return "a list";
  if (isObject(value)) return "a map";
  const isLateBound = typeof value === "string" && value.includes("{{");
  return isLateBound ? `${quoted(value)}, which has no value when the file is read` : quoted(value);
}

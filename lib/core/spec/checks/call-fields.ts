import type { z } from "zod";
import { inputShapeOf, paramName } from "@/lib/core/catalog/params";
import { bash } from "@/lib/core/catalog/shell";
import { matchedTools } from "@/lib/core/catalog/source-fields";
import type { ToolDeclaration } from "@/lib/core/catalog/tool";
import type { Condition } from "@/lib/core/spec/hooks/conditions";
import { type Hook, stepsOf } from "@/lib/core/spec/hooks/hook";
import { advice, nearest, quoted } from "@/lib/core/spec/reader/nearest";
import { shapeOf } from "@/lib/core/spec/reader/shape";
import { parsePath } from "@/lib/core/template/parse";
import type { AppCheck } from "./findings";
import { mayBeUnlisted } from "./mcp";

/**
 * Says what is wrong with a path such as `tool.result.stdot`, if none of the tools that a hook fires on has that
 * field. With `onlyTypos`, a field is reported only when it is close to one that exists.
 */
export type FieldCheck = (path: string[], onlyTypos?: boolean) => string | undefined;

const resultEnvelope = ["success", "data", "error", "metadata"];

/** The index of the first path segment that a schema doesn't declare, and the keys that are valid at that point. */
interface UnknownField {
  depth: number;
  keys: string[];
}

/** The top-level fields that the hooks' own rewrites add to a call or a result. */
export function fieldsSetBy(hooks: Hook[]): Set<string | undefined> {
  const steps = hooks.flatMap(({ action }) => stepsOf(action));
  return new Set(steps.flatMap((step) => ("set" in step ? Object.keys(step.set).flatMap(parsePath) : [])));
}

/** Builds the `FieldCheck` for one hook. A field in `setByHooks` is accepted even if no tool declares it. */
export function fieldCheckFor({ condition }: Hook, setByHooks: Set<string | undefined>, check: AppCheck): FieldCheck {
  return ([root, part, ...path], onlyTypos = false) => {
    if (root !== "tool" || (part !== "params" && part !== "result")) return undefined;
    const { tools, isComplete } = toolsThatFire(condition, check);
    const [first = ""] = path;
    const steps = part === "result" && first === "data" ? path.slice(1) : path;
    if (steps === path && part === "result" && resultEnvelope.includes(first)) return undefined;
    if (tools.length === 0 || setByHooks.has(steps[0])) return undefined;

    const unknown = tools.flatMap((tool) =>
      part === "params"
        ? (unknownIn(
            inputShapeOf(tool),
            steps.map((step, depth) => (depth ? step : paramName(tool, step))),
          ) ?? [])
        : (unknownIn(tool.output, steps) ?? []),
    );
    if (unknown.length < tools.length) return undefined;

    const depth = Math.max(...unknown.map((each) => each.depth));
    const keys = [...new Set(unknown.flatMap((each) => (each.depth === depth ? each.keys : [])))];
    if (steps === path && part === "result" && depth === 0) keys.push(...resultEnvelope);
    const name = steps[depth] ?? "";
    if ((onlyTypos || !isComplete) && !nearest(name, keys)) return undefined;
    const noun = part === "params" ? "parameter" : "result field";
    const subject = tools.length === 1 ? `${quoted(tools[0]?.id)} has no` : "None of this hook's tools has the";
    return `${subject} ${noun} ${quoted(name)}. ${advice(name, keys)}`;
  };
}

/**
 * The tools that a condition can match. `isComplete` is false if unknown tools or undeclared fields are possible too.
 */
function toolsThatFire(condition: Condition, check: AppCheck): { tools: ToolDeclaration[]; isComplete: boolean } {
  const matched = (tools: ToolDeclaration[]) => matchedTools(condition, tools);
  const namesItsTools = matched([{ ...bash, id: "any.other", shortName: undefined, aliases: [] }]).length === 0;
  const globs = namesItsTools ? globsIn(condition) : ["*"];
  if (check.app.agents.length === 0) {
    // An outside agent's tools declare no fields, but its shell has the main ones of `shell.bash`.
    const isShellOnly = globs.every((glob) => /^(shell\.)?bash$/i.test(glob));
    return { tools: isShellOnly ? matched([bash]) : [], isComplete: false };
  }
  const mayMatchUnlisted = globs.some(
    (glob) => mayBeUnlisted(glob, check) && (glob.includes("*") || !isKnown(glob, check.tools)),
  );
  return { tools: mayMatchUnlisted ? [] : matched(check.tools), isComplete: namesItsTools };
}

function isKnown(name: string, tools: ToolDeclaration[]): boolean {
  return matchedTools({ type: "tool_name", match: [name] }, tools).length > 0;
}

function globsIn(condition: Condition): string[] {
  if (condition.type === "tool_name")
    return condition.match.flatMap((text) => text.split("|").map((glob) => glob.trim()));
  return "conditions" in condition ? condition.conditions.flatMap(globsIn) : [];
}

function unknownIn(schema: z.core.$ZodType, path: string[], depth = 0): UnknownField | undefined {
  const shape = shapeOf(schema);
  const step = path[depth];
  if (step === undefined) return undefined;
  if (shape.type === "record" || (shape.type === "list" && /^\d+$/.test(step))) {
    return unknownIn(shape.of, path, depth + 1);
  }
  if (shape.type !== "object" || shape.keys.length === 0) return undefined;
  const field = shape.keys.includes(step) ? shape.fields.get(step.toLowerCase()) : undefined;
  if (field) return unknownIn(field.schema, path, depth + 1);
  // A map that accepts any key is reported only for a likely typo of one of its declared keys.
  return shape.rest && !nearest(step, shape.keys) ? undefined : { depth, keys: shape.keys };
}

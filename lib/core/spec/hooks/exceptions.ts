import { z } from "zod";
import type { Path } from "@/lib/core/json";
import { field } from "@/lib/core/spec/field";
import { type Condition, conditionSchema } from "./conditions";

/** The fields of an exception, which names the calls that a hook must not fire on. */
export const exceptionFields = {
  commands: field(
    "Commands",
    "Added to `except` in each `command_matches` of the hook.",
    z.array(z.string().min(1)).optional(),
    { holds: "command-pattern" },
  ),
  paths: field(
    "Paths",
    "Added to `except` in each `path_matches` of the hook.",
    z.array(z.string().min(1)).optional(),
    {
      holds: "path-pattern",
    },
  ),
  when: field("When", "The hook does not fire on a call for which this condition holds.", conditionSchema.optional()),
};

export type Exception = z.output<z.ZodObject<typeof exceptionFields>>;

/** The condition that takes each kind of pattern in its `except`. */
export const exceptedIn = { commands: "command_matches", paths: "path_matches" } as const;
export type PatternKind = keyof typeof exceptedIn;
export const patternKinds = Object.keys(exceptedIn) as PatternKind[];

type PatternCondition = Extract<Condition, { type: (typeof exceptedIn)[PatternKind] }>;

/** The parts of a condition that take this kind of pattern. Those under a `not` are left out: an exception would widen the hook. */
export function partsTaking(
  kind: PatternKind,
  condition: Condition,
  path: Path = [],
): { part: PatternCondition; path: Path }[] {
  if (condition.type === exceptedIn[kind]) return [{ part: condition, path }];
  if (!("conditions" in condition)) return [];
  return condition.conditions.flatMap((inner, index) => partsTaking(kind, inner, [...path, "conditions", index]));
}

/** A copy of a hook's condition that no longer holds for the calls that the exception names. */
export function withException(condition: Condition, { when, ...patterns }: Exception): Condition {
  const narrowed = structuredClone(condition);
  for (const kind of patternKinds) {
    const added = patterns[kind];
    if (!added) continue;
    for (const { part } of partsTaking(kind, narrowed)) part.except = [...(part.except ?? []), ...added];
  }
  if (!when) return narrowed;
  const parts = narrowed.type === "all_of" ? narrowed.conditions : [narrowed];
  return { type: "all_of", conditions: [...parts, { type: "not", condition: when }] };
}

import type { JsonObject } from "@/lib/core/json";
import { meaningOf } from "@/lib/core/meaning/meaning-of";
import { hooksOf } from "@/lib/core/rules/agent-hooks";
import { isGuard } from "@/lib/core/rules/missing-facts";
import { firingOrder, plan } from "@/lib/core/rules/plan";
import type { Agent } from "@/lib/core/spec/agent";
import type { App } from "@/lib/core/spec/app";
import { toolIs } from "@/lib/core/spec/graph/hook-gestures";
import type { Condition } from "@/lib/core/spec/hooks/conditions";
import { partsTaking, withException } from "@/lib/core/spec/hooks/exceptions";
import type { Hook } from "@/lib/core/spec/hooks/hook";
import { stepsOf } from "@/lib/core/spec/hooks/steps";
import type { WrittenException } from "./app-changes";
import { type Breadth, breadthsOf, readCondition } from "./breadths";
import { firesOn, type JudgedCall } from "./judged-call";

/** A hook that refuses a call or asks about it. */
export interface StoppingHook {
  hook: Hook;
  refuses: boolean;
  /** The call as it reaches this hook, after the rewrites of those before it. */
  seen: JudgedCall;
}

/** Every hook that would stop the call, including those behind the first. `refusedBy` may have refused by failing. */
export function hooksStopping(call: JudgedCall, app: App, agent: Agent, refusedBy?: string): StoppingHook[] {
  const hooks = firingOrder(hooksOf(app, agent), "tool_start").filter(
    ({ enabled, mode }) => enabled && mode !== "watch",
  );
  return hooks.flatMap((hook, index) => {
    if (!isGuard(hook) && hook.id !== refusedBy) return [];
    const seen = rewrittenBy(hooks.slice(0, index), call);
    const refuses = !isGuard(hook) || stepsOf(hook.action).some((step) => step.type === "gate" && !step.allow);
    return firesOn(hook.condition, seen) ? [{ hook, refuses, seen }] : [];
  });
}

/** The call after these hooks' rewrites; the very same object when there are none. */
export function rewrittenBy(hooks: Hook[], call: JudgedCall): JudgedCall {
  const rewriting = hooks.filter(({ action }) => stepsOf(action).some(({ type }) => type === "transform_params"));
  const { params = call.params } = plan(rewriting, { event: "tool_start", call }, call.state).rewritten ?? {};
  return params === call.params ? call : { ...call, params };
}

/**
 * The exception that makes a hook leave this breadth of calls alone, and the hook's condition with it. Nothing if the
 * hook would still stop the call, as when it fired on another command of the same line.
 */
export function exceptionFor(
  { hook, seen }: StoppingHook,
  breadth: Breadth,
): { exception: WrittenException; condition: Condition } | undefined {
  const when = onlyWithin(breadth, seen);
  const candidates: WrittenException[] = [...asPattern(breadth, hook.condition), ...(when ? [{ when }] : [])];
  return candidates
    .map((exception) => {
      const read = { ...exception, when: exception.when && readCondition(exception.when) };
      return { exception, condition: withException(hook.condition, read) };
    })
    .find(({ condition }) => !firesOn(condition, seen));
}

/**
 * The breadth as an `except` pattern. Such a pattern covers every access that its condition tests, so it isn't used
 * where it would allow more than the breadth.
 */
function asPattern(breadth: Breadth, condition: Condition): WrittenException[] {
  if (breadth.kind === "command") return [{ commands: [breadth.pattern] }];
  if (breadth.kind !== "path") return [];
  const covered = breadth.access === "write" ? ["write", "delete"] : [breadth.access];
  const fits = partsTaking("paths", condition).every(({ part }) => "access" in part && covered.includes(part.access));
  return fits ? [{ paths: [breadth.pattern] }] : [];
}

/** A condition for the calls that do what the breadth says and nothing else, so that a call can't add another command. */
export function onlyWithin(breadth: Breadth, call: JudgedCall): JsonObject | undefined {
  const { commands } = meaningOf(call, call.state.facts);
  const andNo = (other: JsonObject, ...more: JsonObject[]) => ({
    type: "all_of",
    conditions: [...more, breadth.condition, { type: "not", condition: other }],
  });
  switch (breadth.kind) {
    case "tool":
      return breadth.condition;
    case "exact":
      return breadthsOf(call).find(({ kind }) => kind === "exact")?.condition;
    case "command":
      return andNo({ type: "command_matches", match: "*", except: [breadth.pattern, "cd"] });
    case "path":
      return commands.length > 0
        ? undefined
        : andNo({ type: "path_matches", except: breadth.pattern }, toolIs(call.tool));
  }
}

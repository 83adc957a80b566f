import type { PlannedAction } from "@/lib/core/events/planned-action";
import type { FiredRule } from "@/lib/core/rules/behavior/check-rules";
import type { Decision } from "@/lib/core/rules/plan";
import type { SimulatedOutcome } from "@/lib/core/simulation/simulate-call";
import type { Decided } from "./replay";

/** What a hook, a rule or the capability gates did. `absent` is a hook that the version lacks, or a rule that did not fire. */
export type Effect =
  | { type: "fired" | "watched"; action: PlannedAction }
  | { type: "skipped"; reason: string }
  | ({ type: "ruled" } & Omit<FiredRule, "ruleId">)
  | { type: "absent" }
  | SimulatedOutcome;

/** The kinds of change, most serious first. A call with several changes counts under its most serious. */
export const changeKinds = ["blocked", "allowed", "asks", "unasked", "differs", "fires", "silent", "watched"] as const;
export type ChangeKind = (typeof changeKinds)[number];

/** One decision that differs between two versions. If both ids are null, it is that of the capability gates. */
export interface Difference {
  kind: ChangeKind;
  hookId: string | null;
  ruleId: string | null;
  before: Effect;
  after: Effect;
}

/**
 * How two versions differ on one occurrence. If only one of them refuses a call, that is the only difference reported,
 * since all the others follow from it.
 */
export function differencesBetween(before: Decided, after: Decided): Difference[] {
  const [was, is] = [before, after].map((decided) => decided.outcome ?? decided.messageOutcome);
  if (was && is && (was.type === "refused") !== (is.type === "refused")) {
    const [kind, refuser] = is.type === "refused" ? (["blocked", after] as const) : (["allowed", before] as const);
    const { by } = [is, was].find((outcome) => outcome.type === "refused") ?? {};
    const hookId = refuser.hooks.find((hook) => hook.hookId === by)?.hookId ?? null;
    const ruleId = refuser.rules.find((rule) => rule.ruleId === by)?.ruleId ?? null;
    return [{ kind, hookId, ruleId, before: was, after: is }];
  }

  const differences: Difference[] = [];
  if (was && is && was.type !== is.type) {
    const kind = is.type === "asks" ? "asks" : "unasked";
    const { hookId = null } = [is, was].find((outcome) => outcome.type === "asks") ?? {};
    differences.push({ kind, hookId, ruleId: null, before: was, after: is });
  }
  const asker = differences[0]?.hookId;
  const acting = [...before.hooks, ...after.hooks].filter(({ action, hookId }) => action && hookId !== asker);
  for (const hookId of new Set(acting.map((hook) => hook.hookId))) {
    const effect = ({ hooks }: Decided) => effectOf(hooks.find((hook) => hook.hookId === hookId));
    differences.push(...differenceOf({ hookId, ruleId: null, before: effect(before), after: effect(after) }));
  }
  for (const ruleId of new Set([...before.rules, ...after.rules].map((rule) => rule.ruleId))) {
    const effect = ({ rules }: Decided): Effect => {
      const rule = rules.find((candidate) => candidate.ruleId === ruleId);
      return rule ? { type: "ruled", action: rule.action, message: rule.message } : { type: "absent" };
    };
    differences.push(...differenceOf({ hookId: null, ruleId, before: effect(before), after: effect(after) }));
  }
  return differences;
}

function effectOf(decision: Decision | undefined): Effect {
  if (!decision) return { type: "absent" };
  if (decision.type === "fired") return { type: "fired", action: decision.action };
  return decision.action
    ? { type: "watched", action: decision.action }
    : { type: "skipped", reason: decision.reason() };
}

function differenceOf(sides: Omit<Difference, "kind">): Difference[] {
  if (JSON.stringify(sides.before) === JSON.stringify(sides.after)) return [];
  const [did, does] = [sides.before, sides.after].map(({ type }) => type === "fired" || type === "ruled");
  return [{ kind: did && does ? "differs" : does ? "fires" : did ? "silent" : "watched", ...sides }];
}

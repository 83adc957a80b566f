import type { Ledger } from "@/lib/core/events/ledger";
import { stepsWithIds } from "@/lib/core/events/planned-action";
import { rewriteParams } from "@/lib/core/rules/rewrites";
import { lateBoundUnder } from "@/lib/core/template/late-bound";
import { refusal } from "./checks";
import type { Ask, Call, HookStep, Refusal, StepOutcome } from "./types";

/** The steps of a recorded plan with their recorded outcomes. Those in `deferred` have yet to run, and count as run. */
export function recordedSteps(ledger: Ledger, momentId: string, deferred?: Set<string>): HookStep[] {
  const outcomeOf = (id: string): StepOutcome => {
    if (deferred?.has(id)) return { type: "runs" };
    const finished = ledger.actions.get(id);
    return finished?.failure ? { type: "fails", ...finished.failure } : { type: finished ? "runs" : "unreached" };
  };
  return (ledger.plans.get(momentId)?.fired ?? []).flatMap((hook) =>
    stepsWithIds(momentId, hook).map(({ id, step }) => ({ hookId: hook.hookId, step, outcome: outcomeOf(id) })),
  );
}

/**
 * The refusal by the first `gate` step that refuses. It applies as soon as it is planned, even if a step before it
 * fails.
 */
export function refusalByGate(steps: HookStep[]): Refusal | undefined {
  for (const { hookId, step } of steps) {
    if (step.type === "gate" && !step.allow) return refusal("hook", step.reason, hookId);
  }
  return undefined;
}

/** What the user is told when a gate among the steps of `turn_start` refuses their message. */
export function whyMessageRefused(steps: HookStep[]): string | undefined {
  const refused = refusalByGate(steps);
  return refused && `The hook ${refused.source} kept this message from the model: ${refused.reason}`;
}

/** A `tool_start` hook refuses a call with a `gate`, or by failing, since a guard that breaks must not let it through. */
export function refusalByHooks(steps: HookStep[]): Refusal | undefined {
  const byGate = refusalByGate(steps);
  const broken = steps.find(({ outcome }) => outcome.type === "unreached" || isFatal(outcome));
  if (byGate || !broken) return byGate;
  const { hookId, outcome } = broken;
  return outcome.type === "fails"
    ? refusal("hook", `The hook ${hookId} failed, so the call did not run: ${outcome.message}`, hookId)
    : refusal("hook", `The hook ${hookId} stopped part of the way, so the call did not run.`, hookId);
}

/** Merges every `ask` step, and the capability gates' reason to ask, into one request for approval. */
export function askOf(steps: HookStep[], policyReason?: string): Ask | undefined {
  const asks = steps.flatMap(({ hookId, step }) => (step.type === "ask" ? [{ hookId, ...step }] : []));
  if (asks.length === 0) return policyReason === undefined ? undefined : { reason: policyReason, approvers: [] };
  const reasons = new Set([...asks.map(({ reason }) => reason), policyReason].filter(Boolean));
  const groups = new Map(
    asks.flatMap(({ approvers }) => (approvers ? [[[approvers].flat().sort().join(), approvers]] : [])),
  );
  return { reason: [...reasons].join("\n"), hookId: asks[0]?.hookId, approvers: [...groups.values()] };
}

/** Whether a step's failure stops its chain and, before a tool, the call. */
export function isFatal(outcome: StepOutcome): boolean {
  return outcome.type === "fails" && (outcome.onError === "raise" || outcome.onError === "block");
}

/** The call after the steps' rewrites; the very same object when there are none. */
export function rewrittenCall(asked: Call, steps: HookStep[]): Call {
  let call = asked;
  for (const { step } of steps) {
    if (step.type !== "rewrite_params") continue;
    const kept = (call.late ?? []).filter(({ path: [key = ""] }) => !Object.hasOwn(step.set, key));
    call = { ...call, params: rewriteParams(call.params, step), late: [...kept, ...lateBoundUnder("set", step.late)] };
  }
  return call;
}

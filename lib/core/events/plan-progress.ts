import type { HookEvent } from "@/lib/core/spec/hooks/events";
import type { Ledger } from "./ledger";
import { momentId } from "./moments";
import { actionId, childId, type PlannedAction, type PlannedStep, stepsWithIds } from "./planned-action";
import type { EventData } from "./types";

type RecordedPlan = EventData["hooks.planned"];
type StepFailure = EventData["action.finished"]["failure"];

/** One step of a recorded plan. Its outcome is recorded under `id`. */
export interface DueStep {
  id: string;
  hookId: string;
  step: PlannedStep;
  planned: RecordedPlan;
  /** When a person has asked for the step again, the id that it had in the plan. */
  retryOf?: string;
}

/**
 * The steps of a plan in the order that they run, finished ones included. The caller records each step's outcome
 * before it asks for the next, because a failure can stop the rest of a chain.
 */
export function* dueSteps(planned: RecordedPlan, ledger: Ledger): Generator<DueStep> {
  function* stepsIn(action: PlannedAction, id: string, hookId: string): Generator<DueStep, StepFailure> {
    if (action.type !== "chain") {
      yield { id, hookId, step: action, planned };
      return ledger.actions.get(id)?.failure;
    }
    let first: StepFailure;
    for (const [index, part] of action.actions.entries()) {
      const failure = yield* stepsIn(part, childId(id, index), hookId);
      if (!failure) continue;
      // An outer chain sees a plain failure: `raise` stops only the chain that holds it.
      first ??= { ...failure, onError: "ignore" };
      if (action.stopOnFailure || failure.onError === "raise" || failure.onError === "block") break;
    }
    return first;
  }
  for (const { hookId, action } of planned.fired) yield* stepsIn(action, actionId(planned.momentId, hookId), hookId);
}

/** The first step, of any plan in the ledger, that is due and has no outcome. */
export function nextUnfinishedStep(ledger: Ledger): DueStep | undefined {
  for (const planned of ledger.plans.values()) {
    for (const due of dueSteps(planned, ledger)) if (!ledger.actions.has(due.id)) return due;
  }
  return undefined;
}

/** The events that a hook's own step can fire. */
type FiredByStep = Extract<HookEvent, "hook_failed" | "pre_compact">;

/** Whether a plan is for `event`, or was caused by a step of such a plan. Callers use it to stop hooks from looping. */
export function isCausedBy(event: FiredByStep, planned: RecordedPlan, ledger: Ledger): boolean {
  if (planned.event === event) return true;
  if (planned.event !== "hook_failed" && planned.event !== "pre_compact") return false;
  const cause = [...ledger.plans.values()].find((earlier) =>
    earlier.fired
      .flatMap((hook) => stepsWithIds(earlier.momentId, hook))
      .some(({ id }) => momentId(id, planned.event) === planned.momentId),
  );
  return cause !== undefined && isCausedBy(event, cause, ledger);
}

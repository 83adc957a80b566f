import { momentId } from "@/lib/core/events/moments";
import { actionId, childId, type PlannedAction } from "@/lib/core/events/planned-action";
import type { EventData } from "@/lib/core/events/types";
import type { Moment } from "@/lib/core/rules/moment";
import { type Context, done, type Progress, type suspended } from "@/lib/engine/context/context";
import { inSpan } from "@/lib/host/tracing";
import { recordPlan } from "./record-plan";
import { type Place, runStep } from "./run-step";

type ActionOutcome = typeof suspended | { type: "done"; failure?: EventData["action.finished"]["failure"] };

/** Fires the hooks on one event, once, however often it is called. `subjectId` is the call or turn that it is about. */
export async function fireHooks(subjectId: string, moment: Moment, context: Context): Promise<Progress> {
  const id = momentId(subjectId, moment.event);
  if (!context.log.state.ledger.plans.has(id)) await recordPlan(subjectId, moment, context);
  return runPlan(id, context);
}

/** Runs each action of a recorded plan that has no outcome yet. One hook's failure never keeps another from running. */
export async function runPlan(id: string, context: Context): Promise<Progress> {
  const planned = context.log.state.ledger.plans.get(id);
  if (!planned) return done;
  for (const { hookId, action } of planned.fired) {
    const outcome = await runAction(action, { id: actionId(id, hookId), hookId, planned }, context);
    if (outcome.type === "suspended") return outcome;
  }
  return done;
}

export async function runAction(action: PlannedAction, place: Place, context: Context): Promise<ActionOutcome> {
  if (action.type === "chain") return runChain(action, place, context);
  const { id, hookId, planned } = place;
  const { log } = context;

  let finished = log.state.ledger.actions.get(id);
  if (!finished) {
    const began = performance.now();
    const record = (outcome: Pick<EventData["action.finished"], "failure" | "note">) => {
      const ms = Math.round(performance.now() - began);
      return log.add({
        type: "action.finished",
        data: { actionId: id, momentId: planned.momentId, hookId, ms, ...outcome },
      });
    };
    const outcome = await inSpan(
      `hook ${hookId}`,
      { "sluice.event": planned.event, "sluice.action": action.type },
      () => runStep(action, place, record, context),
    );
    if (outcome.type === "suspended") return outcome;
    finished = outcome.finished;
  }

  const { failure } = finished;
  // The moment's id holds those of the events that led to it, so this also covers what a `hook_failed` hook sets off.
  if (failure && !planned.momentId.includes(":hook_failed")) {
    const error = { code: "hook", message: failure.message, hookId } as const;
    const followed = await fireHooks(id, { event: "hook_failed", error }, context);
    if (followed.type === "suspended") return followed;
  }
  return { type: "done", failure };
}

async function runChain(
  chain: Extract<PlannedAction, { type: "chain" }>,
  place: Place,
  context: Context,
): Promise<ActionOutcome> {
  let first: ActionOutcome = done;
  for (const [index, action] of chain.actions.entries()) {
    const outcome = await runAction(action, { ...place, id: childId(place.id, index) }, context);
    if (outcome.type === "suspended") return outcome;
    if (!outcome.failure) continue;
    // To the chain round this one, it is a plain failure: `raise` stops only the chain that holds it.
    if (first === done) first = { type: "done", failure: { ...outcome.failure, onError: "ignore" } };
    if (chain.stopOnFailure || ["raise", "block"].includes(outcome.failure.onError)) break;
  }
  return first;
}

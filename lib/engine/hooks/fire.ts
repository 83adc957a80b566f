import { recordedSteps } from "@/lib/core/decision/hook-steps";
import type { HookStep, Suspended } from "@/lib/core/decision/types";
import { momentId } from "@/lib/core/events/moments";
import { type DueStep, dueSteps, isCausedBy } from "@/lib/core/events/plan-progress";
import type { Moment } from "@/lib/core/rules/moment";
import { type Context, done, type Progress, suspended } from "@/lib/engine/context/context";
import { inSpan } from "@/lib/host/tracing";
import { recordPlan } from "./record-plan";
import { runStep } from "./run-step";

/** Fires the hooks on one event, once, however often it is called. `subjectId` is the call or turn that it is about. */
export async function fireHooks(subjectId: string, moment: Moment, context: Context): Promise<Progress> {
  const id = momentId(subjectId, moment.event);
  if (!context.log.state.ledger.plans.has(id)) await recordPlan(subjectId, moment, context);
  return runPlan(id, context);
}

/** Like `fireHooks`, for a caller that decides on what the hooks did. The reason of a `gate` or an `ask` is ready to be shown. */
export async function fireForSteps(
  subjectId: string,
  moment: Moment,
  context: Context,
): Promise<HookStep[] | Suspended> {
  if ((await fireHooks(subjectId, moment, context)).type === "suspended") return suspended;
  const { ledger } = context.log.state;
  const planned = ledger.plans.get(momentId(subjectId, moment.event));
  const steps = planned ? recordedSteps(ledger, planned.momentId, context.deferral?.stepsOf(planned)) : [];
  for (const each of steps) {
    const { step } = each;
    if (step.type === "ask" || (step.type === "gate" && !step.allow))
      each.step = await context.secrets.fillLate(step, step.late, { shown: true });
  }
  return steps;
}

/** Runs each action of a recorded plan that has no outcome yet. One hook's failure never keeps another from running. */
export async function runPlan(id: string, context: Context): Promise<Progress> {
  const { ledger } = context.log.state;
  const planned = ledger.plans.get(id);
  if (!planned) return done;
  const deferred = context.deferral?.stepsOf(planned);
  for (const due of dueSteps(planned, ledger)) {
    if (!deferred?.has(due.id) && (await runAction(due, context)).type === "suspended") return suspended;
  }
  if (deferred?.size) context.deferral?.queue(planned, deferred);
  return done;
}

/** Runs one step unless it has an outcome already, and fires `hook_failed` if that outcome is a failure. */
export async function runAction(due: DueStep, context: Context): Promise<Progress> {
  const { id, hookId, step, planned } = due;
  const { ledger } = context.log.state;
  if (!ledger.actions.has(id)) {
    const attributes = { "sluice.event": planned.event, "sluice.action": step.type };
    const progress = await inSpan(`hook ${hookId}`, attributes, () => runStep(due, context));
    if (progress.type === "suspended") return suspended;
  }

  const failure = ledger.actions.get(id)?.failure;
  if (!failure || isCausedBy("hook_failed", planned, ledger)) return done;
  return fireHooks(id, { event: "hook_failed", error: { code: "hook", message: failure.message, hookId } }, context);
}

import { momentId } from "@/lib/core/events/moments";
import { stepsWithIds } from "@/lib/core/events/planned-action";
import { rewriteParams } from "@/lib/core/rules/rewrites";
import { lateUnder } from "@/lib/core/template/late";
import type { Context, suspended } from "@/lib/engine/context/context";
import { fireHooks } from "@/lib/engine/hooks/fire";
import type { AdmittedCall, Refusal } from "./call";

/** Runs the `tool_start` hooks. Gives nothing when the call may go on. */
export async function beforeTool(
  call: AdmittedCall,
  context: Context,
): Promise<Refusal | typeof suspended | undefined> {
  const progress = await fireHooks(call.id, { event: "tool_start", call }, context);
  if (progress.type === "suspended") return progress;

  const planned = context.log.state.ledger.plans.get(momentId(call.id, "tool_start"));
  const deferred = planned && context.deferral?.stepsOf(planned);
  for (const { id, hookId, step } of plannedSteps(call, context)) {
    const refuse = (reason: string): Refusal => ({ type: "refused", refuser: "hook", source: hookId, reason });
    if (step.type === "gate" && !step.allow)
      return refuse((await context.secrets.fillLate(step, step.late, { shown: true })).reason);
    if (deferred?.has(id)) continue;
    const outcome = context.log.state.ledger.actions.get(id);
    if (!outcome) return refuse(`The hook ${hookId} stopped part of the way, so the call did not run.`);
    if (outcome.failure?.onError === "block" || outcome.failure?.onError === "raise") {
      return refuse(`The hook ${hookId} failed, so the call did not run: ${outcome.failure.message}`);
    }
  }
  return undefined;
}

/** The call after the rewrites in its recorded plan; the very same object when there are none. */
export function rewrittenCall(asked: AdmittedCall, context: Context): AdmittedCall {
  let call = asked;
  for (const { step } of plannedSteps(asked, context)) {
    if (step.type !== "rewrite_params") continue;
    const kept = (call.late ?? []).filter(({ path: [key = ""] }) => !Object.hasOwn(step.set, key));
    call = { ...call, params: rewriteParams(call.params, step), late: [...kept, ...lateUnder("set", step.late)] };
  }
  return call;
}

function plannedSteps(call: AdmittedCall, { log }: Context) {
  const id = momentId(call.id, "tool_start");
  const fired = log.state.ledger.plans.get(id)?.fired ?? [];
  return fired.flatMap((hook) => stepsWithIds(id, hook).map((planned) => ({ ...planned, hookId: hook.hookId })));
}

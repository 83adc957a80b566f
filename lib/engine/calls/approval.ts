import type { Refusal } from "@/lib/core/decision/types";
import type { EventData } from "@/lib/core/events/types";
import type { Approvers } from "@/lib/core/spec/approvers";
import { appDeleted, type Context, suspended } from "@/lib/engine/context/context";
import { type AdmittedCall, headerOf } from "./call";
import { closeApproval } from "./close-approval";
import { requestApproval } from "./request-approval";

/** Asks a person, or reads their answer. Gives nothing once the call is approved. */
export async function seekApproval(
  call: AdmittedCall,
  reason: string,
  context: Context,
  approvers?: Approvers,
): Promise<Refusal | typeof suspended | undefined> {
  const { log } = context;
  const { state } = log;
  const isStopped = () => state.isCancelled(call.id) || context.isAppDeleted();
  if (!state.ledger.call(call.id).approval) {
    if (isStopped()) return refusalFor({ decision: "withdrawn" }, context);
    const seconds = context.app.tools.capabilities?.approval_timeout ?? 300;
    await requestApproval({ ...headerOf(call), params: call.params, reason, approvers }, seconds, context);
  }

  const pending = state.ledger.call(call.id).approval;
  if (pending && !pending.answer) {
    if (isStopped()) await closeApproval(pending.request, "withdrawn", log);
    else if (Date.parse(pending.request.expiresAt) <= Date.now()) await closeApproval(pending.request, "expired", log);
  }
  const answer = state.ledger.call(call.id).approval?.answer;
  return answer ? refusalFor(answer, context) : suspended;
}

function refusalFor(
  { decision, reason }: Pick<EventData["approval.decided"], "decision" | "reason">,
  context: Context,
): Refusal | undefined {
  if (decision === "approve") return undefined;
  const why = {
    deny: `The user denied this call${reason ? `: ${reason}` : "."}`,
    expired: "No one approved this call in time, so it was denied.",
    withdrawn: `The call did not run. ${context.isAppDeleted() ? appDeleted : (context.whyStopped() ?? "Its request for approval was withdrawn.")}`,
  };
  return { type: "refused", refuser: decision === "withdrawn" ? "cancelled" : "approval", reason: why[decision] };
}

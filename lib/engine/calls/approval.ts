import type { Ask, Refusal, Suspended } from "@/lib/core/decision/types";
import type { EventData } from "@/lib/core/events/types";
import type { Approvers } from "@/lib/core/spec/approvers";
import { appDeleted, type Context, suspended } from "@/lib/engine/context/context";
import { type AdmittedCall, headerOf } from "./call";
import { closeApproval } from "./close-approval";
import { approvalSecondsOf, requestApproval } from "./request-approval";

/** Asks each group of approvers in turn, or reads their answers. Returns nothing once the call is approved. */
export async function requireApproval(
  call: AdmittedCall,
  ask: Ask,
  context: Context,
): Promise<Refusal | Suspended | undefined> {
  const groups = ask.approvers.length > 0 ? ask.approvers : [undefined];
  for (const approvers of groups.slice(context.log.state.ledger.call(call.id).timesApproved)) {
    const unapproved = await askGroup(call, { reason: ask.reason, approvers }, context);
    if (unapproved) return unapproved;
  }
  return undefined;
}

async function askGroup(call: AdmittedCall, request: { reason: string; approvers?: Approvers }, context: Context) {
  const { app, log } = context;
  const { state } = log;
  const isStopped = () => state.isCancelled(call.id) || context.isAppDeleted();
  const { approval } = state.ledger.call(call.id);
  if (!approval || approval.answer?.decision === "approve") {
    if (isStopped()) return refusalFor({ decision: "withdrawn" }, context);
    await requestApproval({ ...headerOf(call), params: call.params, ...request }, approvalSecondsOf(app), context);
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

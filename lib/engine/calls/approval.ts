import type { EventData } from "@/lib/core/events/types";
import { newId } from "@/lib/core/ids";
import { appDeleted, type Context, suspended } from "@/lib/engine/context/context";
import { fireHooks } from "@/lib/engine/hooks/fire";
import { jsonColumn } from "@/lib/store/json-column";
import { announce } from "@/lib/store/live";
import { storedDataOf, wake } from "@/lib/store/log/streams";
import { type AdmittedCall, firesHooks, headerOf, type Refusal } from "./call";
import { closeApproval } from "./close-approval";

/** Asks a person, or reads their answer. Gives nothing once the call is approved. */
export async function seekApproval(
  call: AdmittedCall,
  reason: string,
  context: Context,
): Promise<Refusal | typeof suspended | undefined> {
  const { log } = context;
  const { state } = log;
  const isStopped = () => state.isCancelled(call.id) || context.isAppDeleted();
  if (!state.ledger.call(call.id).approval) {
    const hooks = firesHooks(call) ? await fireHooks(call.id, { event: "approval_request", call }, context) : undefined;
    if (hooks?.type === "suspended") return hooks;
    // The client that runs the tool asks its own user.
    if (call.tool.runByClient) return undefined;
    if (isStopped()) return refusalFor({ decision: "withdrawn" }, context);
    await request(call, reason, context);
  }

  const pending = state.ledger.call(call.id).approval;
  if (pending && !pending.answer) {
    if (isStopped()) await closeApproval(pending.request, "withdrawn", log);
    else if (Date.parse(pending.request.expiresAt) <= Date.now()) await closeApproval(pending.request, "expired", log);
  }
  const answer = state.ledger.call(call.id).approval?.answer;
  return answer ? refusalFor(answer, context) : suspended;
}

async function request(call: AdmittedCall, reason: string, { app, log, session }: Context): Promise<void> {
  const id = newId("appr");
  const expiresAt = new Date(Date.now() + (app.tools.capabilities?.approval_timeout ?? 300) * 1000);
  const data = { ...headerOf(call), approvalId: id, params: call.params, reason, expiresAt: expiresAt.toISOString() };
  await log.atomically(async (tx) => {
    const place = { streamId: log.id, sessionId: session.id, userId: session.userId, callId: call.id };
    const event = { type: "approval.requested", data } as const;
    const params = jsonColumn(storedDataOf(event).params);
    await tx.approval.create({ data: { id, ...place, tool: call.tool.id, params, reason, expiresAt } });
    // A second late, in case the database's clock is ahead of a worker's.
    await wake(tx, log.id, { at: new Date(expiresAt.getTime() + 1000) });
    await announce(tx, `user:${session.userId}`, { type: "inbox", approvalId: id });
    log.add(event);
  });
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

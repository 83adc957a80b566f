import type { EventData } from "@/lib/core/events/types";
import { newId } from "@/lib/core/ids";
import { type Context, suspended } from "@/lib/engine/context/context";
import { fireHooks } from "@/lib/engine/hooks/fire";
import { jsonColumn } from "@/lib/store/json-column";
import { announce } from "@/lib/store/live";
import { wake } from "@/lib/store/log/streams";
import { type AdmittedCall, firesHooks, headerOf, type Refusal } from "./call";

/** Asks a person, or reads their answer. Gives nothing once the call is approved. */
export async function seekApproval(
  call: AdmittedCall,
  reason: string,
  context: Context,
): Promise<Refusal | typeof suspended | undefined> {
  const { state } = context.log;
  if (!state.ledger.call(call.id).approval) {
    const hooks = firesHooks(call) ? await fireHooks(call.id, { event: "approval_request", call }, context) : undefined;
    if (hooks?.type === "suspended") return hooks;
    // The client that runs the tool asks its own user.
    if (call.tool.runByClient) return undefined;
    if (state.isCancelled(call.id)) return refusalFor({ decision: "withdrawn" });
    await request(call, reason, context);
  }

  const pending = state.ledger.call(call.id).approval;
  if (pending && !pending.answer) {
    if (state.isCancelled(call.id)) await close(pending.request, "withdrawn", context);
    else if (Date.parse(pending.request.expiresAt) <= Date.now()) await close(pending.request, "expired", context);
  }
  const answer = state.ledger.call(call.id).approval?.answer;
  return answer ? refusalFor(answer) : suspended;
}

async function request(call: AdmittedCall, reason: string, { app, log, session }: Context): Promise<void> {
  const id = newId("appr");
  const expiresAt = new Date(Date.now() + (app.tools.capabilities?.approval_timeout ?? 300) * 1000);
  const data = { ...headerOf(call), approvalId: id, params: call.params, reason, expiresAt: expiresAt.toISOString() };
  await log.atomically(async (tx) => {
    const place = { streamId: log.id, sessionId: session.id, userId: session.userId, callId: call.id };
    const { params } = log.add({ type: "approval.requested", data });
    await tx.approval.create({
      data: { id, ...place, tool: call.tool.id, params: jsonColumn(params), reason, expiresAt },
    });
    // A second late, in case the database's clock is ahead of a worker's.
    await wake(tx, log.id, { at: new Date(expiresAt.getTime() + 1000) });
    await announce(tx, `user:${session.userId}`, { type: "inbox", approvalId: id });
  });
}

/** Whoever deletes the row decides. If a person has just done so, theirs is the answer. */
async function close(
  { approvalId, callId }: EventData["approval.requested"],
  decision: "expired" | "withdrawn",
  { log, session }: Context,
) {
  await log.atomically(async (tx) => {
    const { count } = await tx.approval.deleteMany({ where: { id: approvalId } });
    if (count === 0) return;
    await announce(tx, `user:${session.userId}`, { type: "inbox" });
    log.add({ type: "approval.decided", data: { approvalId, callId, decision } });
  });
  await log.catchUp();
}

function refusalFor({
  decision,
  reason,
}: Pick<EventData["approval.decided"], "decision" | "reason">): Refusal | undefined {
  if (decision === "approve") return undefined;
  const why = {
    deny: `The user denied this call${reason ? `: ${reason}` : "."}`,
    expired: "No one approved this call in time, so it was denied.",
    withdrawn: "The call did not run. The user stopped the turn.",
  };
  return { type: "refused", refuser: decision === "withdrawn" ? "cancelled" : "approval", reason: why[decision] };
}

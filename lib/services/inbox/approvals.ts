import { z } from "zod";
import { SluiceError } from "@/lib/core/errors";
import type { JsonObject } from "@/lib/core/json";
import { storable } from "@/lib/core/text";
import type { Actor } from "@/lib/services/accounts/actor";
import { type PageQuery, readPage } from "@/lib/services/paging";
import { db } from "@/lib/store/db";
import { announce } from "@/lib/store/live";
import { post } from "@/lib/store/log/streams";

export const approvalDecision = z.object({
  decision: z.enum(["approve", "deny"]),
  reason: z.string().trim().max(4000).optional(),
});

/** The calls that wait for this person, oldest first. */
export async function listApprovals(actor: Actor, page: PageQuery) {
  const { rows, hasMore } = await readPage(page, (window) =>
    db().approval.findMany({ where: pendingFor(actor), orderBy: { createdAt: "asc" }, ...window }),
  );
  const approvals = rows.map(({ id, sessionId, tool, params, reason, createdAt, expiresAt }) => ({
    ...{ id, sessionId, tool, params: params as JsonObject, reason },
    ...{ createdAt: createdAt.toISOString(), expiresAt: expiresAt.toISOString() },
  }));
  return { approvals, hasMore };
}

export async function decideApproval(
  actor: Actor,
  id: string,
  { decision, reason }: z.output<typeof approvalDecision>,
) {
  await db().$transaction(async (tx) => {
    const where = { id: storable(id), ...pendingFor(actor) };
    const approval = await tx.approval.findFirst({ where });
    const { count } = await tx.approval.deleteMany({ where });
    if (!approval || count === 0) {
      throw new SluiceError("not_found", "This request is no longer waiting. It was answered, withdrawn or timed out.");
    }
    const data = { approvalId: id, callId: approval.callId, decision, reason: reason || undefined, userId: actor.id };
    await post(tx, approval.streamId, { type: "approval.decided", data });
    await announce(tx, `user:${actor.id}`, { type: "inbox" });
  });
}

function pendingFor(actor: Actor) {
  return { userId: actor.id, expiresAt: { gt: new Date() } };
}

import { z } from "zod";
import { SluiceError } from "@/lib/core/errors";
import type { PendingApproval } from "@/lib/core/events/pending-approval";
import type { JsonObject } from "@/lib/core/json";
import { storable } from "@/lib/core/text";
import type { Actor } from "@/lib/services/accounts/actor";
import { pageQuery, readPage } from "@/lib/services/paging";
import { db } from "@/lib/store/db";
import { readApprovalOrigins } from "@/lib/store/inbox/approval-origins";
import { announce } from "@/lib/store/live";
import { post } from "@/lib/store/log/streams";

export const approvalDecision = z.object({
  decision: z.enum(["approve", "deny"]),
  reason: z.string().trim().max(4000).optional(),
});

export const approvalsQuery = pageQuery.extend({ id: z.string().optional() });

/** The calls that wait for this person, oldest first. `id` narrows the list to one. */
export async function listApprovals(actor: Actor, { id, ...page }: z.output<typeof approvalsQuery>) {
  const where = { ...pendingFor(actor), id: id && storable(id) };
  const { rows, hasMore } = await readPage(page, (window) =>
    db().approval.findMany({ where, orderBy: [{ createdAt: "asc" }, { id: "asc" }], ...window }),
  );
  const origins = await readApprovalOrigins(
    db(),
    rows.map(({ id }) => id),
  );
  const approvals = rows.flatMap(({ id, tool, params, reason, createdAt, expiresAt }): PendingApproval[] => {
    const origin = origins.get(id);
    const times = { createdAt: createdAt.toISOString(), expiresAt: expiresAt.toISOString() };
    return origin ? [{ id, ...origin, tool, params: params as JsonObject, reason, ...times }] : [];
  });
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

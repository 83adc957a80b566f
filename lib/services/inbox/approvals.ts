import { z } from "zod";
import { SluiceError } from "@/lib/core/errors";
import type { PendingApproval } from "@/lib/core/events/pending-approval";
import { approversInWords } from "@/lib/core/spec/approvers";
import { storable } from "@/lib/core/text";
import type { Actor } from "@/lib/services/accounts/actor";
import { pageQuery, readPage } from "@/lib/services/paging";
import { type Db, db } from "@/lib/store/db";
import { readApprovalOrigins } from "@/lib/store/inbox/approval-origins";
import { announceApproval, approversIn, pendingFor } from "@/lib/store/inbox/approvers";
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
    actor.id,
  );
  const approvals = rows.flatMap(({ id, tool, reason, approvers, createdAt, expiresAt }): PendingApproval[] => {
    const origin = origins.get(id);
    const times = { createdAt: createdAt.toISOString(), expiresAt: expiresAt.toISOString() };
    return origin ? [{ id, ...origin, tool, reason, approvers: approversIn(approvers), ...times }] : [];
  });
  return { approvals, hasMore };
}

export async function decideApproval(
  actor: Actor,
  id: string,
  { decision, reason }: z.output<typeof approvalDecision>,
) {
  await db().$transaction(async (tx) => {
    const where = { ...pendingFor(actor), id: storable(id) };
    const approval = await tx.approval.findFirst({ where });
    const { count } = await tx.approval.deleteMany({ where });
    if (!approval || count === 0) throw await whyNotAnswerable(tx, actor, where.id);
    const data = { approvalId: id, callId: approval.callId, decision, reason: reason || undefined, userId: actor.id };
    await post(tx, approval.streamId, { type: "approval.decided", data });
    await announceApproval(tx, approval);
  });
}

/** Only the user of the chat or run is told that a request exists which they may not answer. */
async function whyNotAnswerable(tx: Db, actor: Actor, id: string): Promise<SluiceError> {
  const own = await tx.approval.findFirst({ where: { id, userId: actor.id, expiresAt: { gt: new Date() } } });
  const approvers = own && approversIn(own.approvers);
  return approvers
    ? new SluiceError("forbidden", `Only ${approversInWords(approvers)} can answer this request.`)
    : new SluiceError("not_found", "This request is no longer waiting. It was answered, withdrawn or timed out.");
}

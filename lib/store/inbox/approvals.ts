import type { Db } from "@/lib/store/db";
import { post } from "@/lib/store/log/streams";
import { announceApproval } from "./approvers";

/** Takes requests for approval out of the inbox, and tells the calls that wait for them. `tx` must be a transaction. */
export async function withdrawApprovals(tx: Db, where: { streamId: string } | { sessionId: string }): Promise<void> {
  for (const { id, streamId, callId, userId, approvers } of await tx.approval.findMany({ where })) {
    // If the row is already gone, a person has just answered, and their answer is kept.
    const { count } = await tx.approval.deleteMany({ where: { id } });
    if (count === 0) continue;
    await post(tx, streamId, { type: "approval.decided", data: { approvalId: id, callId, decision: "withdrawn" } });
    await announceApproval(tx, { id, userId, approvers });
  }
}

import type { EventData } from "@/lib/core/events/types";
import { announceApproval, approversColumn } from "@/lib/store/inbox/approvers";
import type { StreamLog } from "@/lib/store/log/stream-log";

/** Takes a request out of the inbox unanswered. If a person has just answered it, their answer is kept. */
export async function closeApproval(
  { approvalId, callId, approvers }: EventData["approval.requested"],
  decision: "expired" | "withdrawn",
  log: StreamLog,
): Promise<void> {
  await log.atomically(async (tx) => {
    const { count } = await tx.approval.deleteMany({ where: { id: approvalId } });
    if (count === 0) return;
    const { userId = "" } = log.state.provenance;
    await announceApproval(tx, { id: approvalId, userId, approvers: approversColumn(approvers) });
    log.add({ type: "approval.decided", data: { approvalId, callId, decision } });
  });
  await log.catchUp();
}

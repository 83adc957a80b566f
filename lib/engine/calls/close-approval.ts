import type { EventData } from "@/lib/core/events/types";
import { announce } from "@/lib/store/live";
import type { StreamLog } from "@/lib/store/log/stream-log";

/** Takes a request out of the inbox unanswered. If a person has just answered it, their answer stands. */
export async function closeApproval(
  { approvalId, callId }: EventData["approval.requested"],
  decision: "expired" | "withdrawn",
  log: StreamLog,
): Promise<void> {
  await log.atomically(async (tx) => {
    const { count } = await tx.approval.deleteMany({ where: { id: approvalId } });
    if (count === 0) return;
    await announce(tx, `user:${log.state.provenance.userId}`, { type: "inbox" });
    log.add({ type: "approval.decided", data: { approvalId, callId, decision } });
  });
  await log.catchUp();
}

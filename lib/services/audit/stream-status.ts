import { type AuditStreamStatus, mostCounted } from "@/lib/core/audit/stream-status";
import type { Actor } from "@/lib/services/accounts/actor";
import { requireAdmin } from "@/lib/services/accounts/roles";
import { countUnsent } from "@/lib/store/audit/unsent";
import { db, silenceAllowedMs } from "@/lib/store/db";

export async function getStreamStatus(actor: Actor): Promise<AuditStreamStatus> {
  requireAdmin(actor, "see the state of the audit stream");
  const sender = await db().auditSender.findFirst();
  if (!sender) return { state: "off", unsent: 0, lagSeconds: 0, sentAt: null, error: null };

  const { count, oldest } = await countUnsent(mostCounted);
  const { dueAt, sentAt, error } = sender;
  const isStopped = Date.now() - dueAt.getTime() > silenceAllowedMs;
  return {
    state: isStopped ? "stopped" : error ? "failing" : "sending",
    unsent: count,
    lagSeconds: oldest ? Math.max(0, Math.round((Date.now() - oldest.getTime()) / 1000)) : 0,
    sentAt: sentAt?.toISOString() ?? null,
    error,
  };
}

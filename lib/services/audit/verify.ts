import type { BadEvent } from "@/lib/core/audit/bad-event";
import { cutMiddle } from "@/lib/core/text";
import type { Actor } from "@/lib/services/accounts/actor";
import { requireAdmin } from "@/lib/services/accounts/roles";
import { findNames } from "@/lib/store/audit/names";
import { db } from "@/lib/store/db";
import { type Verification, verifyChain } from "@/lib/store/log/verify";

const shownBytes = 50_000;

/** `badEvent` is the event that `firstBad` names, unless that is gone. */
export async function verifyAudit(actor: Actor): Promise<Verification & { badEvent?: BadEvent }> {
  requireAdmin(actor, "verify the audit log");
  const verification = await verifyChain();
  if (!verification.firstBad) return verification;

  const { streamId, seq } = verification.firstBad;
  const [event] = await db().$queryRaw<{ type: string; at: Date; entry: string | null; data: string }[]>`
    SELECT type, at, entry::text, data::text FROM events WHERE stream_id = ${streamId} AND seq = ${seq}`;
  if (!event) return verification;
  const stream = (await findNames([streamId])).get(streamId);
  const isPrivate = !event.entry && stream !== undefined && stream.userId !== actor.id;
  const data = isPrivate ? null : cutMiddle(event.data, shownBytes);
  return {
    ...verification,
    badEvent: { ...event, at: event.at.toISOString(), streamName: stream?.name ?? null, data },
  };
}

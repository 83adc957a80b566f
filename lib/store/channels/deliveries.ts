import type { ReplyRoute } from "@/lib/core/events/arrival";
import { type Json, type JsonObject, mapStrings } from "@/lib/core/json";
import { storable } from "@/lib/core/text";
import type { Db } from "@/lib/store/db";
import { Prisma } from "@/lib/store/generated/client";
import { jsonColumn } from "@/lib/store/json-column";
import { wakeChannel } from "./channels";

export interface Message extends Omit<ReplyRoute, "provider"> {
  text: string;
  subject?: string;
  /** A notification's. */
  level?: string;
}

export interface Envelope {
  /** The idempotency key. */
  id: string;
  provider: string;
  session: { id: string; appId: string; userId: string };
}

/** Hands a message to its provider's queue. `tx` must be a transaction. */
export async function queueDelivery(tx: Db, envelope: Envelope, message: Message): Promise<void> {
  const stored = jsonColumn(mapStrings({ ...message } as Json, storable) as JsonObject);
  await tx.delivery.create({ data: { ...columnsOf(envelope), status: "queued", message: stored, dueAt: new Date() } });
  await wakeChannel(tx, envelope.session.appId, envelope.provider);
}

/** Records how a delivery ended. Of those that were sent, only the last `keep` stay. */
export async function settleDelivery(
  db: Db,
  envelope: Envelope,
  { attempts, error, keep }: { attempts: number; error?: string; keep: number },
): Promise<void> {
  const { id, appId, provider, ...owner } = columnsOf(envelope);
  const ending =
    error === undefined
      ? { status: "sent", error: null, message: Prisma.DbNull }
      : { status: "failed", error: storable(error) };
  const update = { ...ending, attempts, dueAt: null };
  await db.delivery.upsert({ where: { id }, create: { id, appId, provider, ...owner, ...update }, update });
  await db.$executeRaw`
    DELETE FROM deliveries WHERE id IN (
      SELECT id FROM deliveries WHERE app_id = ${appId} AND provider = ${provider} AND status = 'sent'
      ORDER BY place DESC OFFSET ${keep} FOR UPDATE SKIP LOCKED
    )`;
}

function columnsOf({ id, provider, session }: Envelope) {
  return { id, provider, appId: session.appId, userId: session.userId, sessionId: session.id };
}

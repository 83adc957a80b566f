import type { ReplyRoute } from "@/lib/core/events/accepted-event";
import type { NotifyAction } from "@/lib/core/events/types";
import { type Json, type JsonObject, mapStrings } from "@/lib/core/json";
import { excerpt, storable } from "@/lib/core/text";
import type { Db } from "@/lib/store/db";
import { type Delivery, Prisma } from "@/lib/store/generated/client";
import { jsonColumn } from "@/lib/store/json-column";
import { post } from "@/lib/store/log/streams";
import { wakeChannel } from "./channels";

export interface ChannelMessage extends Omit<ReplyRoute, "provider"> {
  text: string;
  subject?: string;
  /** The level of a `notify` action's message. */
  level?: string;
}

/** What identifies an outgoing message, apart from its content: its id, its provider and the chat that sent it. */
export interface DeliveryHeader {
  /** The idempotency key. */
  id: string;
  provider: string;
  session: { id: string; appId: string; userId: string };
}

type QueuedBy = NotifyAction & { streamId: string };

/** Hands a message to its provider's queue. `tx` must be a transaction. */
export async function queueDelivery(
  tx: Db,
  header: DeliveryHeader,
  message: ChannelMessage,
  action?: QueuedBy,
): Promise<void> {
  const stored = jsonColumn(mapStrings({ ...message } as Json, storable) as JsonObject);
  await tx.delivery.create({
    data: { ...columnsOf(header), status: "queued", message: stored, action, dueAt: new Date() },
  });
  await wakeChannel(tx, header.session.appId, header.provider);
}

/** Queues a failed message again, under the same idempotency key. Returns false if there is no such failed message. */
export async function requeueDelivery(tx: Db, where: { id: string; appId?: string }): Promise<boolean> {
  const failed = await tx.delivery.findFirst({ where });
  if (!failed?.message) return false;
  const action = failed.action ? { ...(failed.action as QueuedBy), isRetry: true } : undefined;
  const { count } = await tx.delivery.updateMany({
    where: { ...where, status: "failed" },
    data: { status: "queued", attempts: 0, error: null, dueAt: new Date(), action },
  });
  if (count > 0) await wakeChannel(tx, failed.appId, failed.provider);
  return count > 0;
}

/** Records how a `notify` action's message ended in that action's stream, unless the stream has been erased. */
export async function reportDelivery(
  tx: Db,
  { id, provider, message, action }: Delivery,
  error?: string,
): Promise<void> {
  if (!action) return;
  const { streamId, ...step } = action as QueuedBy;
  if ((await tx.$executeRaw`SELECT FROM streams WHERE id = ${streamId} FOR NO KEY UPDATE`) === 0) return;
  const title = excerpt((message as ChannelMessage | null)?.subject ?? "");
  await post(tx, streamId, { type: "delivery.ended", data: { ...step, deliveryId: id, provider, title, error } });
}

/** Records how a delivery ended. Of those that were sent, only the last `keep` stay. */
export async function finishDelivery(
  db: Db,
  header: DeliveryHeader,
  { attempts, error, keep }: { attempts: number; error?: string; keep: number },
): Promise<void> {
  const { id, appId, provider, ...owner } = columnsOf(header);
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

function columnsOf({ id, provider, session }: DeliveryHeader) {
  return { id, provider, appId: session.appId, userId: session.userId, sessionId: session.id };
}

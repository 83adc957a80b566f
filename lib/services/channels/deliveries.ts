import { z } from "zod";
import { SluiceError } from "@/lib/core/errors";
import { excerpt, storable } from "@/lib/core/text";
import type { Actor } from "@/lib/services/accounts/actor";
import { requireAdmin } from "@/lib/services/accounts/roles";
import { getApp } from "@/lib/services/apps/apps";
import { pageQuery, readPage } from "@/lib/services/paging";
import { type ChannelMessage, requeueDelivery } from "@/lib/store/channels/deliveries";
import { type Db, db } from "@/lib/store/db";
import { recordChange } from "@/lib/store/log/streams";

const deliveryStatus = z.enum(["queued", "sent", "failed"]);
export const deliveriesQuery = pageQuery.extend({ status: deliveryStatus.optional() });

/** Newest first. `text` is there for a message that is queued, or that can be sent again. */
export async function listDeliveries(
  actor: Actor,
  appId: string,
  { status, ...page }: z.output<typeof deliveriesQuery>,
) {
  requireAdmin(actor, "see an app's channels");
  await getApp(actor, appId);
  const { rows, hasMore } = await readPage(page, (window) =>
    db().delivery.findMany({ where: { appId, status }, orderBy: { place: "desc" }, ...window }),
  );
  const deliveries = rows.map(({ id, provider, attempts, error, createdAt, dueAt, ...row }) => {
    const message = row.message as ChannelMessage | null;
    return {
      ...{ id, provider, status: deliveryStatus.parse(row.status), attempts, error, createdAt, dueAt },
      text: message && excerpt([message.subject, message.text].filter(Boolean).join(": "), 300),
      sessionId: row.userId === actor.id ? row.sessionId : null,
    };
  });
  return { deliveries, hasMore };
}

/** Queues a failed message again, under the same idempotency key and with the app's current settings. */
export async function resendDelivery(actor: Actor, appId: string, id: string): Promise<void> {
  requireAdmin(actor, "send a message again");
  await db().$transaction((tx) => resendMessage(tx, actor, { id: storable(id), appId: storable(appId) }));
}

/**
 * Queues a failed message again. The caller must have checked the actor's permission. `tx` must be a transaction, so
 * that a refusal queues nothing.
 */
export async function resendMessage(tx: Db, actor: Actor, where: { id: string; appId?: string }): Promise<void> {
  if (!(await requeueDelivery(tx, where))) {
    throw new SluiceError("conflict", "That message isn't waiting to be sent again. Reload the page.");
  }
  const { id, appId, provider } = await tx.delivery.findFirstOrThrow({ where });
  if ((await tx.app.count({ where: { id: appId, deletedAt: null } })) === 0) {
    throw new SluiceError("conflict", "Its app has been deleted.");
  }
  await recordChange(tx, { userId: actor.id, subject: "message", id, name: `to ${provider}`, deed: "resent", appId });
}

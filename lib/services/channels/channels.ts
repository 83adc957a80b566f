import { z } from "zod";
import { canSend, channelSettingsOf, inboundCheckOf } from "@/lib/core/catalog/channel-providers";
import { SluiceError } from "@/lib/core/errors";
import { excerpt, storable } from "@/lib/core/text";
import { settings } from "@/lib/host/settings";
import type { Actor } from "@/lib/services/accounts/actor";
import { requireAdmin } from "@/lib/services/accounts/roles";
import { getApp } from "@/lib/services/apps/apps";
import { pageQuery, readPage } from "@/lib/services/paging";
import { loadApp } from "@/lib/store/apps/app-versions";
import { wakeChannel } from "@/lib/store/channels/channels";
import type { Message } from "@/lib/store/channels/deliveries";
import { db } from "@/lib/store/db";
import { recordChange } from "@/lib/store/log/streams";

const deliveryStatus = z.enum(["queued", "sent", "failed"]);
export const deliveriesQuery = pageQuery.extend({ status: deliveryStatus.optional() });

export async function listChannels(actor: Actor, appId: string) {
  requireAdmin(actor, "see an app's channels");
  const { app } = await loadApp(appId, (await getApp(actor, appId)).version);
  const ticks = await db().channel.findMany({ where: { appId } });
  const providers = channelSettingsOf(app).providers.map((provider) => {
    const { name, adapter, enabled } = provider;
    const takesRequests = enabled && app.tools.modules.channels && inboundCheckOf(provider);
    return {
      ...{ name, adapter, enabled, sends: canSend(provider), isDefault: name === app.runtime.default_channel },
      inboundUrl: takesRequests ? `${settings().publicUrl}/api/v1/apps/${appId}/inbound/${name}` : null,
      nextTickAt: ticks.find((tick) => tick.provider === name)?.dueAt ?? null,
    };
  });
  return { providers };
}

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
    const message = row.message as Message | null;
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
  await db().$transaction(async (tx) => {
    const where = { id: storable(id), appId: storable(appId), status: "failed" };
    const failed = await tx.delivery.findFirst({ where });
    const data = { status: "queued", attempts: 0, error: null, dueAt: new Date() };
    if (!failed?.message || (await tx.delivery.updateMany({ where, data })).count === 0) {
      throw new SluiceError("conflict", "That message isn't waiting to be sent again. Reload the page.");
    }
    await wakeChannel(tx, appId, failed.provider);
    await recordChange(tx, { userId: actor.id, subject: "message", id, deed: "resent", appId });
  });
}

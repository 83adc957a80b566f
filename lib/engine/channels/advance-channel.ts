import { channelSettingsOf, nextTick, scheduledProvidersOf } from "@/lib/core/catalog/channel-providers";
import { isSluiceError } from "@/lib/core/errors";
import { storable } from "@/lib/core/text";
import { Secrets } from "@/lib/engine/context/secrets";
import { deliver } from "@/lib/modules/channels/deliver";
import { loadApp } from "@/lib/store/apps/app-versions";
import {
  type ChannelMessage,
  type DeliveryHeader,
  finishDelivery,
  reportDelivery,
} from "@/lib/store/channels/deliveries";
import { db } from "@/lib/store/db";
import type { Channel, Delivery } from "@/lib/store/generated/client";
import { addNotification } from "@/lib/store/inbox/notifications";
import type { StreamLog } from "@/lib/store/log/stream-log";
import { wake } from "@/lib/store/log/streams";
import { acceptEvent, channelAppOf } from "./accept-event";

/**
 * Runs one provider's due cron tick and sends its queued messages in order, then schedules a wake-up for what is not
 * yet due.
 */
export async function advanceChannel({ id }: StreamLog, workerSignal: AbortSignal): Promise<void> {
  for (;;) {
    const channel = await db().channel.findUniqueOrThrow({ where: { id } });
    const first = await db().delivery.findFirst({ where: queueOf(channel), orderBy: { place: "asc" } });
    const now = new Date();
    if (channel.dueAt && channel.dueAt <= now) await tick(channel, channel.dueAt);
    else if (first?.dueAt && first.dueAt <= now) await sendQueued(first, workerSignal);
    else {
      const times = [channel.dueAt, first?.dueAt].flatMap((at) => at?.getTime() ?? []);
      if (times.length > 0) await wake(db(), id, { at: new Date(Math.min(...times)), key: id });
      return;
    }
  }
}

/** Stops a provider's schedule and marks its queued messages as failed, when the provider can't be served at all. */
export async function abandonChannel({ id }: StreamLog, message: string): Promise<void> {
  const channel = await db().channel.update({ where: { id }, data: { dueAt: null } });
  for (const delivery of await db().delivery.findMany({ where: queueOf(channel) })) {
    await giveUp(delivery, delivery.attempts, message);
  }
}

/**
 * Creates the event for a due cron time, and sets the next time. After downtime, one event replaces all that were
 * missed.
 */
async function tick({ id, appId, provider: name }: Channel, dueAt: Date): Promise<void> {
  const loaded = await channelAppOf(appId, name);
  const provider = loaded && scheduledProvidersOf(loaded.app).find((each) => each.name === name);
  if (loaded && provider) {
    const due_at = dueAt.toISOString();
    const message = provider.config.message ?? `The schedule ${name} is due.`;
    try {
      await acceptEvent(loaded, provider, { type: "event", id: due_at, source: name, message, payload: { due_at } });
    } catch (error) {
      if (!isSluiceError(error)) throw error;
      const title = `The schedule ${name} of ${appId} started no turn`;
      await addNotification(db(), { userId: loaded.userId, title, message: error.message, level: "error" });
    }
  }
  await db().channel.updateMany({
    where: { id, dueAt },
    data: { dueAt: provider ? nextTick(provider, new Date()) : null },
  });
}

async function sendQueued(delivery: Delivery, signal: AbortSignal): Promise<void> {
  const { id, appId, userId, message, attempts: made } = delivery;
  const { app } = await loadApp(appId);
  const secrets = new Secrets({ appId, userId, workdir: null });
  const outcome = await deliver(
    headerOf(delivery),
    message as unknown as ChannelMessage,
    { app, signal, fillBlock: (block) => secrets.fillBlock(block), conceal: (text) => secrets.conceal(text) },
    { made },
  );

  const { attempts } = outcome;
  if (outcome.type === "sent") {
    return db().$transaction(async (tx) => {
      await finishDelivery(tx, headerOf(delivery), { attempts, keep: channelSettingsOf(app).history_limit });
      await reportDelivery(tx, delivery);
    });
  }
  if (outcome.retryInMs === undefined) return giveUp(delivery, attempts, outcome.error);
  const dueAt = new Date(Date.now() + outcome.retryInMs);
  await db().delivery.update({ where: { id }, data: { attempts, dueAt, error: storable(outcome.error) } });
}

/** Nobody waits for a queued message, so its failure goes to the inbox. */
async function giveUp(delivery: Delivery, attempts: number, error: string): Promise<void> {
  const { id, appId, userId, sessionId } = delivery;
  await db().$transaction(async (tx) => {
    await tx.delivery.update({
      where: { id },
      data: { status: "failed", attempts, dueAt: null, error: storable(error) },
    });
    const message = `${error}\nIt is kept on the Channels tab of ${appId}, and can be sent again from there.`;
    await addNotification(tx, { userId, sessionId, title: "A message was not delivered", message, level: "error" });
    await reportDelivery(tx, delivery, error);
  });
}

function queueOf({ appId, provider }: Channel) {
  return { appId, provider, status: "queued" };
}

function headerOf({ id, provider, sessionId, appId, userId }: Delivery): DeliveryHeader {
  return { id, provider, session: { id: sessionId, appId, userId } };
}

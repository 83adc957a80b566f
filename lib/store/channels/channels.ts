import { nextTick, scheduledProvidersOf } from "@/lib/core/catalog/channel-providers";
import type { App } from "@/lib/core/spec/app";
import type { Db } from "@/lib/store/db";
import { idFor } from "@/lib/store/id-for";
import { createStream, wake } from "@/lib/store/log/streams";

/**
 * Has a worker look at a provider's queue and schedule. Each provider has a stream for that, so that one worker at a
 * time serves it, another takes over after a crash, and a slow one holds up nothing else. `tx` must be a transaction.
 */
export async function wakeChannel(tx: Db, appId: string, provider: string): Promise<string> {
  const id = idFor("chn", `${appId}/${provider}`);
  const { count } = await tx.channel.createMany({ data: { id, appId, provider }, skipDuplicates: true });
  if (count > 0)
    await createStream(tx, { id, first: { type: "channel.opened", data: { appId, provider } } }, async () => {});
  await wake(tx, id);
  return id;
}

/** Sets the next tick of each cron provider of an app that is being saved. One that is already due stays due. */
export async function scheduleChannels(tx: Db, app: App): Promise<void> {
  const now = new Date();
  for (const provider of scheduledProvidersOf(app)) {
    const id = await wakeChannel(tx, app.app.app_id, provider.name);
    await tx.channel.updateMany({
      where: { id, OR: [{ dueAt: null }, { dueAt: { gt: now } }] },
      data: { dueAt: nextTick(provider, now) },
    });
  }
}

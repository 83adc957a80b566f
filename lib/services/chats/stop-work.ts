import { appDeleted } from "@/lib/engine/context/context";
import type { Actor } from "@/lib/services/accounts/actor";
import { reportDelivery } from "@/lib/store/channels/deliveries";
import { cancelFamily } from "@/lib/store/chats/sessions";
import { type Db, db } from "@/lib/store/db";
import { withdrawApprovals } from "@/lib/store/inbox/approvals";
import { post } from "@/lib/store/log/streams";

/** Stops all of a user's chats and runs. Their schedules stop themselves when next due. */
export async function stopWorkOf(tx: Db, userId: string, by: Actor): Promise<void> {
  const busy = await tx.$queryRaw<{ id: string }[]>`
    SELECT id FROM sessions JOIN streams USING (id) WHERE user_id = ${userId} AND status <> 'idle' ORDER BY id`;
  for (const { id } of busy) await cancelFamily(tx, id, by.id);

  const runs = await tx.run.findMany({ where: { userId, ending: null }, select: { id: true }, orderBy: { id: "asc" } });
  for (const { id } of runs) await post(tx, id, { type: "cancel.requested", data: { userId: by.id } });
}

/**
 * Stops the chats, runs and queued channel messages of an app that has just been deleted at `version`. Each stream
 * has a transaction of its own, since holding many at once could deadlock with the workers that have them.
 */
export async function stopWorkOfApp(appId: string, version: number, by: Actor): Promise<void> {
  const busy = await db().$queryRaw<{ id: string }[]>`
    SELECT id FROM streams JOIN (
      SELECT id FROM sessions WHERE app_id = ${appId} UNION ALL SELECT id FROM runs WHERE app_id = ${appId}
    ) owned USING (id) WHERE status <> 'idle'`;
  for (const { id } of busy) {
    await db().$transaction(async (tx) => {
      await withdrawApprovals(tx, { streamId: id });
      // A chat that was being deleted may be gone by now.
      if ((await tx.$executeRaw`SELECT FROM streams WHERE id = ${id} FOR NO KEY UPDATE`) === 0) return;
      await post(tx, id, { type: "cancel.requested", data: { userId: by.id, deletedAppVersion: version } });
    });
  }
  for (const delivery of await db().delivery.findMany({ where: { appId, status: "queued" } })) {
    await db().$transaction(async (tx) => {
      const { count } = await tx.delivery.updateMany({
        where: { id: delivery.id, status: "queued" },
        data: { status: "failed", dueAt: null, error: appDeleted },
      });
      if (count > 0) await reportDelivery(tx, delivery, appDeleted);
    });
  }
}

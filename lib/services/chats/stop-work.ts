import type { Actor } from "@/lib/services/accounts/actor";
import { cancelFamily } from "@/lib/store/chats/sessions";
import type { Db } from "@/lib/store/db";
import { post } from "@/lib/store/log/streams";

/** Stops all that would otherwise go on in a user's name. Their schedules stop themselves when next due. */
export async function stopWorkOf(tx: Db, userId: string, by: Actor): Promise<void> {
  const busy = await tx.$queryRaw<{ id: string }[]>`
    SELECT id FROM sessions JOIN streams USING (id) WHERE user_id = ${userId} AND status <> 'idle' ORDER BY id`;
  for (const { id } of busy) await cancelFamily(tx, id, by.id);

  const runs = await tx.run.findMany({ where: { userId, ending: null }, select: { id: true }, orderBy: { id: "asc" } });
  for (const { id } of runs) await post(tx, id, { type: "cancel.requested", data: { userId: by.id } });
}

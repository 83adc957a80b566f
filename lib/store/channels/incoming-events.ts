import type { TurnEnding } from "@/lib/core/events/types";
import type { Db } from "@/lib/store/db";
import { lockName } from "@/lib/store/locks";
import { wake } from "@/lib/store/log/streams";

interface ProviderKey {
  appId: string;
  provider: string;
}

/** Makes a provider's events arrive and end one at a time, so that everyone sees them in the same order. */
export function lockProvider(tx: Db, { appId, provider }: ProviderKey): Promise<void> {
  return lockName(tx, `provider ${appId}/${provider}`);
}

/**
 * Whether an event's turn may start under its provider's `max_concurrent`. A chat takes one turn at a time, so the
 * limit is kept by letting only the chats with the oldest unfinished events go on.
 */
export async function startIncomingEvent(db: Db, turnId: string): Promise<boolean> {
  const event = await db.incomingEvent.findUnique({ where: { turnId } });
  if (event?.status !== "queued") return true;
  const { maxConcurrent, place, sessionId } = event;
  if (maxConcurrent) {
    const chats = await firstChats(db, event, maxConcurrent + 1);
    const ahead = chats.filter((chat) => chat.sessionId !== sessionId && chat.place < place);
    if (ahead.length >= maxConcurrent) return false;
  }
  await db.incomingEvent.updateMany({ where: { turnId }, data: { status: "running" } });
  return true;
}

/** Records how an event's turn ended, and wakes the chats that waited for it. Call it first in a transaction. */
export async function endIncomingEvent(tx: Db, turnId: string, status: TurnEnding | "dropped"): Promise<void> {
  const event = await tx.incomingEvent.findUnique({ where: { turnId } });
  if (!event) return;
  await lockProvider(tx, event);
  await tx.incomingEvent.updateMany({ where: { turnId }, data: { status } });
  if (!event.maxConcurrent) return;
  for (const chat of await firstChats(tx, event, event.maxConcurrent)) {
    if (chat.isQueued) await wake(tx, chat.sessionId);
  }
}

/**
 * The chats that have unfinished events, ordered by the oldest of each. Idle chats are left out, even if a row is still
 * queued.
 */
function firstChats(db: Db, { appId, provider }: ProviderKey, count: number) {
  return db.$queryRaw<{ sessionId: string; place: bigint; isQueued: boolean }[]>`
    SELECT session_id AS "sessionId", min(place) AS place, bool_and(incoming.status = 'queued') AS "isQueued"
    FROM incoming_events incoming JOIN streams ON streams.id = session_id
    WHERE app_id = ${appId} AND provider = ${provider} AND incoming.status IN ('queued', 'running')
      AND streams.status <> 'idle'
    GROUP BY session_id ORDER BY 2 LIMIT ${count}`;
}

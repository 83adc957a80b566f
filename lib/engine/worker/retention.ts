import { settings } from "@/lib/host/settings";
import { eraseDeletedChat } from "@/lib/store/audit/deleted-chats";
import { sessionTreeOf } from "@/lib/store/chats/sessions";
import { db } from "@/lib/store/db";
import { eraseStream, post } from "@/lib/store/log/streams";

const hourMs = 3_600_000;
const batch = 100;

/** Queues the retention job. Its fixed key means that there is only one, however many workers queue it. */
export async function scheduleRetention(inMs = 0): Promise<void> {
  if (!settings().retentionDays) return;
  const at = new Date(Date.now() + inMs).toISOString();
  await db().$executeRaw`
    SELECT graphile_worker.add_job('applyRetention', run_at := ${at}::timestamptz, job_key := 'retention')`;
}

/** Chats and runs with no activity since this time are erased. Returns nothing when retention is off. */
export function retentionCutoff(): Date | undefined {
  const days = settings().retentionDays;
  return days ? new Date(Date.now() - days * 24 * hourMs) : undefined;
}

/** Erases the runs and chats in which nothing has happened for `SLUICE_RETENTION_DAYS`, some at a time. */
export async function applyRetention(): Promise<void> {
  const cutoff = retentionCutoff();
  if (!cutoff) return;
  const erased = [await eraseRuns(cutoff), await eraseChats(cutoff), await eraseDeletedChats(cutoff)];
  await scheduleRetention(erased.includes(batch) ? 0 : hourMs);
}

async function eraseRuns(cutoff: Date): Promise<number> {
  const runs = await db().run.findMany({
    where: {
      endedAt: { lt: cutoff },
      stream: { status: "idle", owner: null, events: { none: { at: { gte: cutoff } } } },
    },
    take: batch,
  });
  for (const { id, appId } of runs) {
    await db().$transaction((tx) => eraseStream(tx, { streamId: id, appId: appId ?? undefined, cause: "retention" }));
  }
  return runs.length;
}

async function eraseDeletedChats(cutoff: Date): Promise<number> {
  const chats = await db().deletedChat.findMany({ where: { deletedAt: { lt: cutoff } }, take: batch });
  for (const { id } of chats) await db().$transaction((tx) => eraseDeletedChat(tx, id));
  return chats.length;
}

/** A chat is erased together with its sub-agents. It is kept while a schedule or a stored run uses it. */
async function eraseChats(cutoff: Date): Promise<number> {
  const chats = await db().$queryRaw<{ id: string }[]>`
    SELECT chat.id FROM sessions chat
    JOIN streams head ON head.id = chat.id AND head.status = 'idle'
    JOIN events last ON last.stream_id = head.id AND last.seq = head.seq
    WHERE chat.parent_id IS NULL AND chat.deleted_at IS NULL
      AND greatest(chat.active_at, last.at) < ${cutoff.toISOString()}::timestamptz
      AND NOT EXISTS (SELECT FROM runs WHERE session_id = chat.id)
      AND NOT EXISTS (SELECT FROM schedules WHERE status <> 'finished' AND agent ->> 'sessionId' = chat.id)
    LIMIT ${batch}`;
  for (const { id } of chats) await eraseChat(id, cutoff);
  return chats.length;
}

async function eraseChat(id: string, cutoff: Date): Promise<void> {
  const data = { endedAt: new Date(), deletedAt: new Date() };
  await db().$transaction(async (tx) => {
    // A message may have come since the chat was found.
    const { count } = await tx.session.updateMany({ where: { id, deletedAt: null, activeAt: { lt: cutoff } }, data });
    if (count === 0) return;
    const family = await sessionTreeOf(tx, id);
    await tx.session.updateMany({ where: { id: { in: family } }, data });
    for (const member of family) await post(tx, member, { type: "end.requested", data: { erase: true } });
  });
}

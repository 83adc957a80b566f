import { db } from "@/lib/store/db";
import type { Claim } from "./leases";

/**
 * Releases a claimed stream, to be started when a worker has a slot for its person. It keeps the claim and returns
 * false when the latest event asks the stream to stop, since stopping work must not wait for a slot.
 */
export async function postponeStream({ id, epoch, userId }: Claim, failures: number): Promise<boolean> {
  const count = await db().$executeRaw`
    WITH released AS (
      UPDATE streams
      SET owner = NULL, postponed_for = ${userId}, postponed_at = coalesce(postponed_at, now()),
        postponed_failures = greatest(postponed_failures, ${failures}::int)
      WHERE id = ${id} AND epoch = ${epoch} AND NOT EXISTS (
        SELECT FROM "events"
        WHERE stream_id = streams.id AND seq = streams.seq AND type IN ('cancel.requested', 'end.requested'))
      RETURNING id, poked
    )
    SELECT CASE WHEN poked THEN graphile_worker.add_job('advance', json_build_object('streamId', id))::text END
    FROM released`;
  return count > 0;
}

/** Claims up to `count` of a person's postponed streams, those that have waited longest. */
export function claimPostponed(userId: string, count: number, workerId: string) {
  return db().$queryRaw<(Claim & { failures: number })[]>`
    WITH oldest AS MATERIALIZED (
      SELECT id, postponed_failures AS failures FROM streams WHERE postponed_for = ${userId} AND owner IS NULL
      ORDER BY postponed_at LIMIT ${count} FOR NO KEY UPDATE SKIP LOCKED
    )
    UPDATE streams
    SET owner = ${workerId}, epoch = epoch + 1, poked = false,
      postponed_for = NULL, postponed_at = NULL, postponed_failures = NULL
    FROM oldest WHERE streams.id = oldest.id
    RETURNING streams.id, seq, hash, epoch, failures, ${userId}::text AS "userId"`;
}

export async function usersWithPostponed(): Promise<string[]> {
  const rows = await db().$queryRaw<{ userId: string }[]>`
    SELECT DISTINCT postponed_for AS "userId" FROM streams WHERE postponed_for IS NOT NULL AND owner IS NULL`;
  return rows.map(({ userId }) => userId);
}

export function countPostponed(): Promise<number> {
  return db().stream.count({ where: { postponedFor: { not: null }, owner: null } });
}

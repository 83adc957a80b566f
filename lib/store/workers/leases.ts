import { db } from "@/lib/store/db";
import { directQuery, sql } from "@/lib/store/direct-query";
import type { Head } from "@/lib/store/log/streams";

/** A stream that a worker has just become the only writer of. */
export interface Claim extends Head {
  /** Whose share of the worker's slots it uses. Null for a channel and for an outside agent's session. */
  userId: string | null;
}

/**
 * Makes the worker the stream's only writer. If it has one already, it returns nothing and sets `poked`, which queues a
 * wake-up when that writer releases the stream.
 */
export async function claimStream(streamId: string, workerId: string): Promise<Claim | undefined> {
  const [head] = await directQuery<Claim & { poked: boolean }>(
    db(),
    sql`
    UPDATE streams
    SET poked = owner IS NOT NULL, epoch = epoch + (owner IS NULL)::int, owner = coalesce(owner, ${workerId})
    WHERE id = ${streamId}
    RETURNING id, seq, hash, epoch, poked, (
      SELECT data ->> 'userId' FROM "events" WHERE stream_id = streams.id AND seq = 1 AND data ->> 'client' IS NULL
    ) AS "userId"`,
  );
  return head && !head.poked ? head : undefined;
}

/**
 * Releases the claim, and queues a wake-up if one came meanwhile or `retry` asks for one. It does nothing after a
 * takeover.
 */
export async function releaseStream({ id, epoch }: Head, retry?: { at: Date; failures: number }): Promise<void> {
  await directQuery(
    db(),
    sql`
    WITH released AS (UPDATE streams SET owner = NULL WHERE id = ${id} AND epoch = ${epoch} RETURNING poked)
    SELECT graphile_worker.add_job(
      'advance', ${JSON.stringify({ streamId: id, failures: retry?.failures })}::json,
      run_at := ${retry?.at.toISOString() ?? null}::timestamptz
    )
    FROM released WHERE poked OR ${retry !== undefined}`,
  );
}

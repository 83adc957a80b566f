import pg from "pg";
import { settings } from "@/lib/host/settings";
import { db, silenceAllowedMs } from "@/lib/store/db";
import { liveChannel } from "@/lib/store/live";

/** The first key of the advisory lock that each live worker holds. The second is a hash of its id. */
const leaseLocks = 0x510ce;

export async function connectForLease(): Promise<pg.Client> {
  const client = new pg.Client({ connectionString: settings().databaseUrl, connectionTimeoutMillis: silenceAllowedMs });
  await client.connect();
  return client;
}

/** Shows that a worker is alive for as long as the connection lasts. Postgres closes one that isn't pinged. */
export async function takeLeaseLock(client: pg.Client, workerId: string): Promise<void> {
  await client.query(
    `SELECT set_config('idle_session_timeout', $1, false), set_config('application_name', $2, false),
       pg_advisory_lock($3, hashtext($4))`,
    [String(silenceAllowedMs), `sluice ${workerId} pid ${process.pid}`, leaseLocks, workerId],
  );
}

/**
 * Frees the streams and jobs of workers that are gone. Raising the epoch stops one that was only frozen from writing.
 * Whoever follows such a stream is told to read it again, since the worker may have had delayed updates left to send.
 */
export async function takeOverFromDeadWorkers(ownId: string): Promise<void> {
  await db().$executeRaw`
    WITH busy AS MATERIALIZED (
      SELECT owner AS id FROM streams WHERE owner IS NOT NULL
      UNION SELECT locked_by FROM graphile_worker.jobs WHERE locked_by IS NOT NULL
    ), dead AS MATERIALIZED (
      SELECT id FROM busy WHERE id <> ${ownId} AND pg_try_advisory_xact_lock_shared(${leaseLocks}::int, hashtext(id))
    ), freed AS (
      UPDATE streams SET owner = NULL, epoch = epoch + 1 WHERE owner IN (SELECT id FROM dead)
      RETURNING id, pg_notify(${liveChannel}, json_build_object('topic', id, 'type', 'reconnected')::text)
    )
    SELECT graphile_worker.add_job('advance', json_build_object('streamId', id))::text FROM freed
    UNION ALL SELECT graphile_worker.force_unlock_workers(ARRAY[id])::text FROM dead`;
}

/** How many workers are alive, and how many streams they have claimed between them. */
export async function workerLoad(): Promise<{ workers: number; streams: number }> {
  const [load] = await db().$queryRaw<[{ workers: number; streams: number }]>`
    SELECT count(*)::int AS workers, (SELECT count(*)::int FROM streams WHERE owner IS NOT NULL) AS streams
    FROM pg_locks JOIN pg_database ON pg_database.oid = database
    WHERE datname = current_database() AND locktype = 'advisory' AND mode = 'ExclusiveLock'
      AND classid = ${leaseLocks}::int::oid`;
  return load;
}

import { SluiceError } from "@/lib/core/errors";
import { db } from "@/lib/store/db";

export interface QueueState {
  /** The jobs that are due and have not ended. A job only hands work to a worker, so it should take milliseconds. */
  depth: number;
  /** How long the oldest of them has been due, or 0. */
  oldestSeconds: number;
  /** How long the longest-running worker has been connected, or 0. */
  workerSeconds: number;
}

const lockNotAvailable = /55P03|lock timeout/;

/**
 * Measures the job queue. It leaves out named queues, such as that of mail, whose jobs wait for an outside server and
 * delay no turn.
 */
export function readQueueState(): Promise<QueueState> {
  return db()
    .$transaction(async (tx) => {
      await tx.$executeRaw`SET LOCAL lock_timeout = '2s'`;
      const [state] = await tx.$queryRaw<[QueueState]>`
        SELECT count(*)::int AS depth, coalesce(date_part('epoch', now() - min(run_at)), 0) AS "oldestSeconds",
          (SELECT coalesce(date_part('epoch', now() - min(backend_start)), 0) FROM pg_stat_activity
            WHERE datname = current_database() AND application_name LIKE 'sluice % pid %') AS "workerSeconds"
        FROM graphile_worker.jobs
        WHERE run_at <= now() AND queue_name IS NULL AND attempts < max_attempts`;
      return state;
    })
    .catch((error) => {
      if (!lockNotAvailable.test(String(error))) throw error;
      throw new SluiceError(
        "unavailable",
        "The queue isn't moving: its table is locked. Look for what holds the lock in pg_locks.",
      );
    });
}

import { setTimeout as sleep } from "node:timers/promises";
import type pg from "pg";
import { logger } from "@/lib/host/logger";
import { takeLeaseLock, takeOverFromDeadWorkers } from "@/lib/store/workers/workers";
import type { Scheduler } from "./scheduler";

const heartbeatMs = 2000;

/**
 * Takes this worker's lease and keeps it alive. It also takes over the work of any worker whose lease has ended, and
 * has the scheduler look for streams that others have postponed.
 */
export function startHeartbeat(
  connection: pg.Client,
  workerId: string,
  scheduler: Scheduler,
  onLost: (error: unknown) => void,
) {
  const stopping = new AbortController();
  connection.on("error", onLost);
  const locked = takeLeaseLock(connection, workerId);

  // Two separate loops, since a takeover can wait on a frozen worker's locks for longer than a lease lasts unrenewed.
  async function repeat(work: () => Promise<unknown>): Promise<void> {
    await locked;
    do await work();
    while (await sleep(heartbeatMs, true, stopping).catch(() => false));
  }
  const warn = (err: unknown) => logger.warn({ err }, "Could not look for work that other workers have left");
  const findWork = () => Promise.all([takeOverFromDeadWorkers(workerId), scheduler.findPostponed()]).catch(warn);
  const loops = [() => connection.query("SELECT 1"), findWork].map((work) => repeat(work).catch(onLost));

  return {
    locked,
    async stop() {
      stopping.abort();
      await Promise.all(loops);
      await connection.end();
    },
  };
}

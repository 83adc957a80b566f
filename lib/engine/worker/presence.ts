import { setTimeout as sleep } from "node:timers/promises";
import type pg from "pg";
import { logger } from "@/lib/host/logger";
import { showPresence, takeOverFromDeadWorkers } from "@/lib/store/workers/workers";

const beatMs = 2000;

/** Keeps showing that this worker is alive, and takes over from any that no longer does. */
export function keepPresence(connection: pg.Client, workerId: string, onLost: (error: unknown) => void) {
  const stopping = new AbortController();
  connection.on("error", onLost);
  const shown = showPresence(connection, workerId);

  // The two go on apart, since a takeover can wait on a frozen worker's locks for longer than presence may be silent.
  async function onEachBeat(work: () => Promise<unknown>): Promise<void> {
    await shown;
    do await work();
    while (await sleep(beatMs, true, stopping).catch(() => false));
  }
  const warn = (err: unknown) => logger.warn({ err }, "Could not look for work that other workers have left");
  const beating = [() => connection.query("SELECT 1"), () => takeOverFromDeadWorkers(workerId).catch(warn)].map(
    (work) => onEachBeat(work).catch(onLost),
  );

  return {
    shown,
    async stop() {
      stopping.abort();
      await Promise.all(beating);
      await connection.end();
    },
  };
}

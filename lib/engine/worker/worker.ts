import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { ownWorker } from "@/lib/engine/outside-agents/ask-worker";
import { submitRequest } from "@/lib/engine/outside-agents/submit-request";
import { logger } from "@/lib/host/logger";
import { settings } from "@/lib/host/settings";
import { startTracing } from "@/lib/host/tracing";
import { moduleImplementations } from "@/lib/modules/modules";
import { enableSending } from "@/lib/store/audit/sender";
import { stopListening } from "@/lib/store/live";
import { acquireLease } from "./lease";
import { startPeriodicWork } from "./periodic-work";
import { scheduleRetention } from "./retention";

/** How long a command or a request that is under way may take to finish when its worker has to stop. */
const usualGraceMs = 7000;

/** Runs turns and pipelines until stopped. After losing the database, it starts again with a new lease. */
export async function startWorker(): Promise<{ stop(graceMs?: number): Promise<void> }> {
  const stopTracing = await startTracing();
  const stopping = new AbortController();
  if (settings().auditUrl) await enableSending();
  await scheduleRetention();
  let lease = await acquireLease();
  const stopPeriodicWork = startPeriodicWork();
  ownWorker.submit = (request) => submitRequest(request, (streamId) => lease.workOnStream(streamId));

  const working = (async () => {
    for (;;) {
      const over = AbortSignal.any([lease.lost, stopping.signal]);
      if (!over.aborted) await once(over, "abort");
      if (stopping.signal.aborted) return;
      logger.warn({ err: over.reason }, "The worker lost its database connection, and will start again");
      const ended = lease;
      void ended.end(usualGraceMs);
      while (lease === ended) {
        if (!(await sleep(500, true, stopping).catch(() => false))) return;
        lease = await acquireLease().catch(() => ended);
      }
    }
  })();

  return {
    async stop(graceMs = usualGraceMs) {
      ownWorker.submit = undefined;
      stopping.abort();
      await working;
      await lease.end(graceMs);
      await stopPeriodicWork();
      await Promise.all(moduleImplementations.map((module) => module.stop?.()));
      await stopListening();
      await stopTracing().catch((err) => logger.warn({ err }, "Could not export the last spans"));
    },
  };
}

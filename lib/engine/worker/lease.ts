import { EventEmitter, once } from "node:events";
import { Logger, runTaskList, type WorkerEvents } from "graphile-worker";
import { z } from "zod";
import { SluiceError } from "@/lib/core/errors";
import type { WorkOnStream } from "@/lib/engine/clients/submit-request";
import { logger } from "@/lib/host/logger";
import { pool } from "@/lib/store/db";
import { claimStream, releaseStream } from "@/lib/store/workers/leases";
import { connectForLease } from "@/lib/store/workers/workers";
import { Capacity } from "./capacity";
import { startHeartbeat } from "./heartbeat";
import { timedJobs } from "./timed-jobs";
import { type Work, workOn } from "./work-on";

const wakeUp = z.object({ streamId: z.string(), failures: z.number().default(0) });

/** A worker's right to claim streams under one id. What is still claimed when it ends is freed by another worker. */
interface WorkerLease {
  /** Aborts when the worker can no longer be sure which streams it has claimed. */
  lost: AbortSignal;
  hold: WorkOnStream;
  end(graceMs: number): Promise<void>;
}

/**
 * A job only wakes a stream: the worker claims the stream, and the job ends. If the worker then crashes, another finds
 * the claim and takes over.
 */
export async function acquireLease(): Promise<WorkerLease> {
  const connection = await connectForLease();
  const losing = new AbortController();
  const loseLease = (error: unknown) => losing.abort(error);
  const claimed = new Map<string, Work>();
  const capacity = new Capacity();
  let isEnding = false;

  /** Whether the stream was free. If not, the worker that has it is told to check for new events. */
  async function claim(streamId: string, failures: number): Promise<boolean> {
    await heartbeat.locked;
    // If the query's answer was lost, the claim may have been stored with no one working on it.
    const head = await claimStream(streamId, jobs.id).catch((error) => {
      loseLease(error);
      throw error;
    });
    if (!head) return false;
    if (isEnding) {
      await releaseStream(head, { at: new Date(), failures });
      return false;
    }
    const work = workOn(head, failures);
    claimed.set(streamId, work);
    capacity.count(work.done);
    void work.done.then(() => claimed.get(streamId) === work && claimed.delete(streamId));
    return true;
  }

  async function advance(payload: unknown): Promise<void> {
    const { streamId, failures } = wakeUp.parse(payload);
    await capacity.waitForSlot();
    await claim(streamId, failures);
  }

  const hold: WorkOnStream = async (streamId) => {
    if (isEnding) throw new SluiceError("unavailable", "Sluice is stopping. Try again in a moment.");
    const isNew = !claimed.has(streamId) && (await claim(streamId, 0));
    const work = claimed.get(streamId);
    return work && { isNew, done: work.done };
  };

  // After either of these, a job may stay locked under this lease's id.
  const events: WorkerEvents = new EventEmitter();
  events.on("worker:getJob:error", ({ error }) => loseLease(error));
  events.on("pool:fatalError", ({ error }) => loseLease(error));
  const jobs = runTaskList(
    {
      events,
      concurrency: 4,
      pollInterval: 1000,
      noHandleSignals: true,
      logger: new Logger(() => (level, message) => (level === "error" ? logger.warn(message) : undefined)),
      // Unbatched, a job that can't be marked as done ends the process with an unhandled rejection.
      preset: { worker: { completeJobBatchDelay: 0, failJobBatchDelay: 0 } },
    },
    { advance, ...timedJobs },
    pool(),
  );
  jobs.promise.catch(loseLease);
  const heartbeat = startHeartbeat(connection, jobs.id, loseLease);

  return {
    lost: losing.signal,
    hold,
    async end(graceMs) {
      isEnding = true;
      const shutDown = Promise.allSettled([jobs.gracefulShutdown()]);
      await Promise.all([...claimed.values()].map((work) => work.handOver(graceMs)));
      // A queue that has failed may never finish shutting down.
      if (!losing.signal.aborted) await Promise.race([shutDown, once(losing.signal, "abort")]);
      await heartbeat.stop();
    },
  };
}

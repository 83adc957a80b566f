import { EventEmitter, once } from "node:events";
import { Logger, runTaskList, type WorkerEvents } from "graphile-worker";
import { z } from "zod";
import { SluiceError } from "@/lib/core/errors";
import type { WorkOnStream } from "@/lib/engine/outside-agents/submit-request";
import { logger } from "@/lib/host/logger";
import { type Claim, claimStream, releaseStream } from "@/lib/store/workers/leases";
import { queuePool } from "@/lib/store/workers/queue-pool";
import { connectForLease } from "@/lib/store/workers/workers";
import { startHeartbeat } from "./heartbeat";
import { Scheduler } from "./scheduler";
import { timedJobs } from "./timed-jobs";
import { type StreamWork, workOn } from "./work-on";

const wakeUp = z.object({ streamId: z.string(), failures: z.number().default(0) });

/** A worker's right to claim streams under one id. What is still claimed when it ends is freed by another worker. */
interface WorkerLease {
  /** Aborts when the worker can no longer be sure which streams it has claimed. */
  lost: AbortSignal;
  workOnStream: WorkOnStream;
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
  const claimed = new Map<string, StreamWork>();
  const scheduler = new Scheduler(start);
  const ending = new AbortController();

  /** If a query's answer was lost, a claim may have been stored with no one working on it. */
  function loseLeaseAndThrow(error: unknown): never {
    loseLease(error);
    throw error;
  }

  /** Returns nothing if another worker has the stream. That worker is then told to check for new events. */
  async function claim(streamId: string): Promise<Claim | undefined> {
    await heartbeat.locked;
    return claimStream(streamId, jobs.id).catch(loseLeaseAndThrow);
  }

  async function start(head: Claim, failures: number): Promise<void> {
    if (ending.signal.aborted) return releaseStream(head, { at: new Date(), failures }).catch(loseLease);
    const work = workOn(head, failures);
    claimed.set(head.id, work);
    await work.done;
    if (claimed.get(head.id) === work) claimed.delete(head.id);
  }

  async function advance(payload: unknown): Promise<void> {
    const { streamId, failures } = wakeUp.parse(payload);
    await scheduler.capacity.waitForSlot();
    const head = await claim(streamId);
    if (head) await scheduler.admit(head, failures).catch(loseLeaseAndThrow);
  }

  // An outside agent is waiting for its answer, so its request takes no slot and is never postponed.
  const workOnStream: WorkOnStream = async (streamId) => {
    if (ending.signal.aborted) throw new SluiceError("unavailable", "Sluice is stopping. Try again in a moment.");
    const head = claimed.has(streamId) ? undefined : await claim(streamId);
    if (head) void start(head, 0);
    const work = claimed.get(streamId);
    return work && { isNew: head !== undefined, done: work.done };
  };

  // After either of these errors, a job may stay locked under this lease's id, so the lease is given up.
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
    queuePool(),
  );
  jobs.promise.catch(loseLease);
  const heartbeat = startHeartbeat(connection, jobs.id, scheduler, loseLease);
  const resuming = heartbeat.locked.then(() => scheduler.resumePostponed(jobs.id, ending.signal)).catch(loseLease);

  return {
    lost: losing.signal,
    workOnStream,
    async end(graceMs) {
      ending.abort();
      const shutDown = Promise.allSettled([jobs.gracefulShutdown(), resuming]);
      await Promise.all([...claimed.values()].map((work) => work.handOver(graceMs)));
      // A queue that has failed may never finish shutting down.
      if (!losing.signal.aborted) await Promise.race([shutDown, once(losing.signal, "abort")]);
      await heartbeat.stop();
    },
  };
}

import { EventEmitter, once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { Logger, runTaskList, type WorkerEvents } from "graphile-worker";
import { z } from "zod";
import type { Borrow } from "@/lib/engine/clients/serve-at-once";
import { logger } from "@/lib/host/logger";
import { db, pool } from "@/lib/store/db";
import { claimStream, releaseStream } from "@/lib/store/workers/leases";
import { connectPresence } from "@/lib/store/workers/workers";
import { keepPresence } from "./presence";
import { timedJobs } from "./timed-jobs";
import { type Errand, type Work, workOn } from "./work-on";

const wakeUp = z.object({ streamId: z.string(), failures: z.number().default(0) });

/** A stream in hand is mostly waiting on a model or a tool, so one process can hold many. */
const mostStreams = 256;

/** A worker's time under one name. Whatever a shift leaves claimed is freed by the next worker to notice its end. */
export interface Shift {
  /** Aborts when the shift can no longer be sure what it holds. */
  broken: AbortSignal;
  borrow: Borrow;
  end(graceMs: number): Promise<void>;
}

/**
 * A job only wakes a stream: the worker claims it, and the job is done. From then on the claim is what a crash leaves
 * behind for another worker to find.
 */
export async function startShift(): Promise<Shift> {
  const connection = await connectPresence();
  const breaking = new AbortController();
  const breakOff = (error: unknown) => breaking.abort(error);
  const inHand = new Map<string, Work>();
  let isEnding = false;

  /** Whether the stream was free. If not, its holder is told to look again. */
  async function take(streamId: string, failures: number, errand?: Errand): Promise<boolean> {
    await presence.shown;
    // A claim whose answer was lost may stand, with no one working on it.
    const head = await claimStream(streamId, jobs.id).catch((error) => {
      breakOff(error);
      throw error;
    });
    if (!head) return false;
    if (isEnding) {
      await releaseStream(head, { at: new Date(), failures });
      return false;
    }
    const work = workOn(head, failures, errand);
    inHand.set(streamId, work);
    void work.done.then(() => inHand.get(streamId) === work && inHand.delete(streamId));
    return true;
  }

  async function advance(payload: unknown): Promise<void> {
    const { streamId, failures } = wakeUp.parse(payload);
    while (inHand.size >= mostStreams) await Promise.race([...inHand.values()].map(({ done }) => done));
    await take(streamId, failures);
  }

  async function takeWhenFree(streamId: string, errand: Errand): Promise<void> {
    for (let waitMs = 2; ; waitMs = Math.min(waitMs * 2, 250)) {
      while (inHand.has(streamId)) await inHand.get(streamId)?.done;
      if (isEnding) throw new Error("Sluice is stopping.");
      if (await take(streamId, 0, errand)) return;
      if (!(await db().stream.count({ where: { id: streamId } }))) throw new Error(`There is no stream ${streamId}.`);
      await sleep(waitMs);
    }
  }

  // After either of these, a job may stay locked in this shift's name.
  const events: WorkerEvents = new EventEmitter();
  events.on("worker:getJob:error", ({ error }) => breakOff(error));
  events.on("pool:fatalError", ({ error }) => breakOff(error));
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
  jobs.promise.catch(breakOff);
  const presence = keepPresence(connection, jobs.id, breakOff);

  return {
    broken: breaking.signal,
    borrow: (streamId, work) =>
      new Promise((resolve, onFault) => {
        takeWhenFree(streamId, { first: (log, dropped) => work(log, dropped).then(resolve), onFault }).catch(onFault);
      }),
    async end(graceMs) {
      isEnding = true;
      const shutDown = Promise.allSettled([jobs.gracefulShutdown()]);
      await Promise.all([...inHand.values()].map((work) => work.handOver(graceMs)));
      // A queue that has failed may never finish shutting down.
      if (!breaking.signal.aborted) await Promise.race([shutDown, once(breaking.signal, "abort")]);
      await presence.stop();
    },
  };
}

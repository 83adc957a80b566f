import { setMaxListeners } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { isSluiceError } from "@/lib/core/errors";
import { nextUnfinishedStep } from "@/lib/core/events/plan-progress";
import { abandonCall } from "@/lib/engine/calls/abandon-call";
import { failStep } from "@/lib/engine/hooks/run-step";
import { logger } from "@/lib/host/logger";
import { StreamLog } from "@/lib/store/log/stream-log";
import type { Head } from "@/lib/store/log/streams";
import { releaseStream } from "@/lib/store/workers/leases";
import { kindOf, type StreamKind } from "./stream-kinds";

/**
 * After this many failures in a row, the work is recorded as failed. The delays add up to about 25 s, to outlast a
 * short outage.
 */
const mostFailures = 8;

/** A worker's processing of one stream, from its claim to its release. */
export interface StreamWork {
  /** Resolves once the stream has been released. It never rejects. */
  done: Promise<void>;
  /** Leaves the rest to another worker, after up to `graceMs` for a command or a request that is under way. */
  handOver(graceMs: number): Promise<void>;
}

/** Advances a stream that was just claimed, and then releases it. */
export function workOn(head: Head, failures: number): StreamWork {
  const stopWork = new AbortController();
  const workerSignal = stopWork.signal;
  setMaxListeners(0, workerSignal);
  let log: StreamLog | undefined;
  let hasGivenUpWork = false;

  async function advance(): Promise<Retry | undefined> {
    const kind = kindOf(head.id);
    const opened = await StreamLog.open(head, workerSignal);
    log = opened;
    if (failures >= mostFailures) {
      const before = opened.seq;
      await giveUp(opened, kind, "Sluice kept failing while running this. The server's log has the details.");
      hasGivenUpWork = opened.seq > before;
    }
    const retry = await kind.advance(opened, workerSignal).catch(async (error) => {
      if (!isSluiceError(error) || workerSignal.aborted) throw error;
      await giveUp(opened, kind, error.message);
      return { at: new Date(), failures: 0 };
    });
    await opened.close();
    return retry ?? undefined;
  }

  function retryAfter(err: unknown): Retry {
    if (workerSignal.aborted) return { at: new Date(), failures: 0 };
    logger.error({ err, streamId: head.id }, "Work on a stream was cut off, and will be picked up again");
    if (hasGivenUpWork) return { at: new Date(), failures };
    return { at: new Date(Date.now() + Math.min(100 * 2 ** failures, 3_600_000)), failures: failures + 1 };
  }

  const done = advance()
    .catch(retryAfter)
    .then((retry) => releaseWithRetry(head, retry, workerSignal));
  return {
    done,
    async handOver(graceMs) {
      if (graceMs > 0) await Promise.race([log?.effectRecorded, sleep(graceMs, undefined, { ref: false })]);
      stopWork.abort(new Error("Sluice is stopping."));
      await done;
    },
  };
}

/**
 * Records the smallest piece of work that can be at fault as failed: the hook action that is next, or else the turn,
 * request or run. Whatever is left gets another attempt, so every planned action ends with an outcome.
 */
async function giveUp(log: StreamLog, kind: StreamKind, message: string): Promise<void> {
  const { ledger } = log.state;
  const due = nextUnfinishedStep(ledger);
  if (due) await failStep(log, due, message);
  else {
    for (const callId of [...ledger.awaitingApproval]) await abandonCall(log, callId, message);
    await kind.abandon(log, message);
  }
  await log.commit();
}

type Retry = NonNullable<Parameters<typeof releaseStream>[1]>;

/** While the database is unreachable, the stream stays claimed. If this worker stops first, another releases it. */
async function releaseWithRetry(head: Head, retry: Retry | undefined, workerSignal: AbortSignal): Promise<void> {
  for (;;) {
    try {
      return await releaseStream(head, retry);
    } catch (err) {
      logger.warn({ err, streamId: head.id }, "Could not release a stream");
      if (workerSignal.aborted) return;
      await sleep(1000);
    }
  }
}

import { setMaxListeners } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { isSluiceError } from "@/lib/core/errors";
import { logger } from "@/lib/host/logger";
import { StreamLog } from "@/lib/store/log/stream-log";
import type { Head } from "@/lib/store/log/streams";
import { releaseStream } from "@/lib/store/workers/leases";
import { kindOf } from "./stream-kinds";

const mostFailures = 5;

export interface Work {
  /** Settles once the stream has been let go. It never rejects. */
  done: Promise<void>;
  /** Leaves the rest to another worker, after up to `graceMs` for a command or a request that is under way. */
  handOver(graceMs: number): Promise<void>;
}

/** Advances a stream that was just claimed, and then lets go of it. */
export function workOn(head: Head, failures: number): Work {
  const drop = new AbortController();
  const dropped = drop.signal;
  setMaxListeners(0, dropped);
  let log: StreamLog | undefined;

  async function advance(): Promise<Retry | undefined> {
    const kind = kindOf(head.id);
    const opened = await StreamLog.open(head, dropped);
    log = opened;
    if (failures >= mostFailures) {
      await kind.abandon(opened, "Sluice failed while running this turn. The server's log has the details.");
    }
    const retry = await kind.advance(opened, dropped).catch(async (error) => {
      if (!isSluiceError(error) || dropped.aborted) throw error;
      await kind.abandon(opened, error.message);
      return { at: new Date(), failures: 0 };
    });
    await opened.close();
    return retry ?? undefined;
  }

  function retryAfter(err: unknown): Retry {
    if (dropped.aborted) return { at: new Date(), failures: 0 };
    logger.error({ err, streamId: head.id }, "Work on a stream was cut off, and will be picked up again");
    return { at: new Date(Date.now() + Math.min(100 * 2 ** failures, 3_600_000)), failures: failures + 1 };
  }

  const done = advance()
    .catch(retryAfter)
    .then((retry) => letGo(head, retry, dropped));
  return {
    done,
    async handOver(graceMs) {
      if (graceMs > 0) await Promise.race([log?.effectRecorded, sleep(graceMs, undefined, { ref: false })]);
      drop.abort(new Error("Sluice is stopping."));
      await done;
    },
  };
}

type Retry = NonNullable<Parameters<typeof releaseStream>[1]>;

/** While the database is away, the claim stands. If this worker stops first, another frees it. */
async function letGo(head: Head, retry: Retry | undefined, dropped: AbortSignal): Promise<void> {
  for (;;) {
    try {
      return await releaseStream(head, retry);
    } catch (err) {
      logger.warn({ err, streamId: head.id }, "Could not let go of a stream");
      if (dropped.aborted) return;
      await sleep(1000);
    }
  }
}

import { setTimeout as sleep } from "node:timers/promises";
import { isSluiceError } from "@/lib/core/errors";
import { limits } from "@/lib/core/limits";
import type { Context } from "@/lib/engine/context/context";
import { logger } from "@/lib/host/logger";
import type { StreamLog } from "@/lib/store/log/stream-log";

const longestWaitMs = 1000;

/** The actions of one stream share the time allowed, so that ten that fail for one cause don't wait ten times. */
const outages = new WeakMap<StreamLog, { began: number; lastSeen: number }>();

/**
 * Runs `work` again after an unexpected error, such as a table that refuses writes. If that lasts longer than
 * `limits.actionRetrySeconds`, `giveUp` is called with a message for the user.
 */
export async function retryOnFault<T>(
  { log, workerSignal }: Context,
  work: () => Promise<T>,
  giveUp: (message: string) => T | Promise<T>,
): Promise<T> {
  for (let attempts = 1; ; attempts++) {
    try {
      const result = await work();
      if (attempts > 1) outages.delete(log);
      return result;
    } catch (err) {
      if (isSluiceError(err) || workerSignal.aborted) throw err;
      // These throw if the log itself can't be written. The stream is then picked up again from what was stored.
      await log.commit();
      await log.catchUp();
      if (hasLastedTooLong(log, attempts)) {
        logger.error({ err, streamId: log.id }, "A hook kept failing, and is recorded as failed");
        return giveUp(`Sluice kept failing for ${limits.actionRetrySeconds} s. The server's log has the details.`);
      }
      if (attempts === 1) logger.warn({ err, streamId: log.id }, "A hook failed, and will be tried again");
      await sleep(Math.min(50 * 2 ** attempts, longestWaitMs), undefined, { signal: workerSignal });
    }
  }
}

function hasLastedTooLong(log: StreamLog, attempts: number): boolean {
  const now = Date.now();
  const allowedMs = limits.actionRetrySeconds * 1000;
  const outage = outages.get(log);
  // A second attempt belongs to the same outage however slowly it failed. Otherwise slow failures would never add up.
  const began = outage && (attempts > 1 || now - outage.lastSeen < allowedMs) ? outage.began : now;
  outages.set(log, { began, lastSeen: now });
  return now - began >= allowedMs;
}

import { SluiceError } from "@/lib/core/errors";
import { logger } from "@/lib/host/logger";
import { listen } from "@/lib/store/live";
import type { StreamLog } from "@/lib/store/log/stream-log";

/**
 * Reads the events that others post while `work` runs, and aborts the signal of `work` when one of them is a cancel.
 */
export async function untilCancelled<T>(
  log: StreamLog,
  reason: string,
  work: (cancelled: AbortSignal) => Promise<T>,
  isCancelled = () => log.state.cancelled,
): Promise<T> {
  const stop = new AbortController();
  const abortIfCancelled = () => isCancelled() && stop.abort(new SluiceError("failed", reason));
  const stopListening = await listen(log.id, (update) => {
    if (update.type !== "reconnected" && !(update.type === "appended" && update.posted)) return;
    log.catchUp().then(abortIfCancelled, (err) => logger.warn({ err, streamId: log.id }, "Could not read new events"));
  });
  try {
    await log.catchUp();
    abortIfCancelled();
    return await work(stop.signal);
  } finally {
    stopListening();
  }
}

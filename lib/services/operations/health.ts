import { SluiceError } from "@/lib/core/errors";
import { limits } from "@/lib/core/limits";
import { counted } from "@/lib/core/text";
import { readQueueState } from "@/lib/store/workers/queue";
import { workerLoad } from "@/lib/store/workers/workers";

/** Throws `unavailable`, with the reason, unless new work would start promptly. Anyone may ask. */
export async function checkHealth(): Promise<void> {
  const { workers, streams } = await workerLoad();
  if (workers === 0)
    throw new SluiceError("unavailable", "No worker is running. Wait a moment, or run `sluice worker`.");
  if (streams >= workers * limits.streamsPerWorker) {
    throw new SluiceError(
      "unavailable",
      `Every worker is at its limit of ${limits.streamsPerWorker} chats and runs, so new ones wait. Stop some, or run another \`sluice worker\`.`,
    );
  }

  // Jobs that fell due while Sluice was stopped don't count against a worker that has just started.
  const { depth, oldestSeconds, workerSeconds } = await readQueueState();
  if (Math.min(oldestSeconds, workerSeconds) > limits.queueWaitSeconds) {
    throw new SluiceError(
      "unavailable",
      `The queue isn't moving, or is far behind: it has ${counted(depth, "job")}, and the oldest has waited ${Math.round(oldestSeconds)} s. Check the workers' logs and the database's locks, or run another \`sluice worker\`.`,
    );
  }
}

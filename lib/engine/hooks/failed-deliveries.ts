import { done, type Progress, type SessionFacts } from "@/lib/engine/context/context";
import { contextBetweenTurns } from "@/lib/engine/context/hook-context";
import type { StreamLog } from "@/lib/store/log/stream-log";
import { fireHooks } from "./fire";

/** Fires `hook_failed` for each `notify` whose message has failed for good since the last time. */
export async function fireForFailedDeliveries(
  log: StreamLog,
  session: SessionFacts,
  workerSignal: AbortSignal,
): Promise<Progress> {
  for (const { deliveryId, hookId, error: message = "" } of log.state.failedDeliveries.values()) {
    const context = await contextBetweenTurns(log, session, workerSignal);
    const error = { code: "hook", message, hookId } as const;
    const progress = await fireHooks(deliveryId, { event: "hook_failed", error }, context);
    if (progress.type === "suspended") return progress;
    log.add({ type: "delivery.handled", data: { deliveryId } });
    await log.commit();
  }
  return done;
}

/**
 * Skips the `hook_failed` hooks of failed messages, when they can't be run at all. The failures stay in Failed actions.
 */
export function abandonFailedDeliveries(log: StreamLog): void {
  for (const deliveryId of log.state.failedDeliveries.keys())
    log.add({ type: "delivery.handled", data: { deliveryId } });
}

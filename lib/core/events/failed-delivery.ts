import { followsEvent } from "@/lib/core/ids";
import type { NewEvent } from "./types";

/**
 * Whether the event says that a `notify` action's message has failed for good, so that `hook_failed` is due. It is not
 * due for a message that a person sent again, nor for one that `hook_failed` led to, which would loop.
 */
export function firesHookFailed({ type, data }: NewEvent): boolean {
  if (type !== "delivery.ended" || data.error === undefined || data.isRetry) return false;
  return !followsEvent(data.momentId, "hook_failed");
}

import { StreamState } from "@/lib/core/events/stream-state";
import { db } from "@/lib/store/db";
import { eachEvent } from "./streams";

/** A stream's state as it is now, or as it was before the event numbered `before`, or at the time `until`. */
export async function readState(streamId: string, { before, until }: { before?: number; until?: number } = {}) {
  const state = new StreamState();
  for await (const event of eachEvent(db(), streamId, { before })) {
    if (until !== undefined && Date.parse(event.at) > until) break;
    state.apply(event);
  }
  return state;
}

import { isDeepStrictEqual } from "node:util";
import { StreamState } from "@/lib/core/events/stream-state";
import { emptyState, type TrackedState, track } from "@/lib/core/rules/behavior/tracked-state";
import type { Behavior, StateTracking } from "@/lib/core/spec/behavior";
import { trackingOf } from "@/lib/core/spec/behavior-state";
import { db } from "@/lib/store/db";
import type { StreamLog } from "@/lib/store/log/stream-log";
import { eachEvent } from "@/lib/store/log/streams";

interface Tracker {
  tracking: StateTracking;
  state: TrackedState;
  /** How many of the session's calls `state` covers. */
  seen: number;
}

const trackers = new WeakMap<StreamState, Tracker>();

/**
 * The sets, counters and flags of the behaviour rules, after all of an outside session's calls. Such a session keeps
 * only its latest calls in memory, so after a restart, or a change to what the app tracks, the rest are read again.
 */
export async function trackOutsideCalls(
  behavior: Behavior,
  { chat, sessionId, log }: { chat: StreamState; sessionId: string; log: StreamLog },
): Promise<TrackedState> {
  const tracking = trackingOf(behavior);
  const known = trackers.get(chat);
  const tracker =
    known && isDeepStrictEqual(known.tracking, tracking) ? known : { tracking, state: emptyState(), seen: 0 };

  while (tracker.seen < chat.droppedCalls) {
    const wanted = chat.droppedCalls;
    const replay = new StreamState();
    await log.commit();
    for await (const event of eachEvent(db(), sessionId)) {
      replay.apply(event);
      takeNewCalls(tracker, replay, wanted);
    }
    if (tracker.seen < wanted) throw new Error(`Calls of ${sessionId} are missing from its log.`);
  }
  takeNewCalls(tracker, chat);
  trackers.set(chat, tracker);
  return tracker.state;
}

function takeNewCalls(tracker: Tracker, { history, droppedCalls }: StreamState, upTo = Infinity): void {
  for (; tracker.seen < upTo; tracker.seen++) {
    const call = history[tracker.seen - droppedCalls];
    if (!call) return;
    track(tracker.state, tracker.tracking, call);
  }
}

import type { z } from "zod";
import { Causes } from "@/lib/core/audit/causes";
import { callDetailsOf, idOf, type OpenedEntry, stagesOf, type TracedEvent } from "@/lib/core/audit/waterfall";
import { StreamState } from "@/lib/core/events/stream-state";
import { previewOf } from "@/lib/core/events/transcript-preview";
import type { StoredEvent } from "@/lib/core/events/types";
import { wasStopped } from "@/lib/core/events/was-stopped";
import type { Json } from "@/lib/core/json";
import type { Actor } from "@/lib/services/accounts/actor";
import { traceAt } from "@/lib/services/chats/trace";
import { withNames } from "@/lib/store/audit/names";
import { db } from "@/lib/store/db";
import { eachEvent, readEvents } from "@/lib/store/log/streams";
import { entryOf, type entryPlace } from "./entries";

/** An entry with all that led to it and followed from it. Large values are cut short, unless `whole` is set. */
export async function openEntry(
  actor: Actor,
  place: z.output<typeof entryPlace>,
  { whole = false } = {},
): Promise<OpenedEntry> {
  const entry = await entryOf(actor, place);
  const [row = entry] = await withNames([entry]);
  const [event] = await readEvents(db(), row.streamId, { after: row.seq - 1, limit: 1 });
  const id = event && idOf(event);
  if (!id) return { row, stages: [], wasStopped: false, data: event?.data as Json, clipped: false };

  const causes = new Causes();
  for await (const earlier of eachEvent(db(), row.streamId, { before: row.seq + 1 })) causes.apply(earlier);
  const root = causes.rootOf(id);
  const events = await eventsAbout(root, causes, row);
  // A hook that only watched did nothing, so its entry shows the call that it fired on.
  const subject = row.outcome === "watched" ? root : id;
  const full = callDetailsOf(subject, events);
  const shown = whole ? full : callDetailsOf(subject, events.map(previewOf));
  const clipped = JSON.stringify(shown) !== JSON.stringify(full);
  const reading = events.find((each) => each.reading)?.reading;
  // Arguments that were cut short differ from those that were run, though no hook changed them.
  return {
    row,
    ...shown,
    asked: full.asked && (shown.asked ?? shown.params),
    stages: stagesOf(root, events),
    wasStopped: wasStopped(root, events),
    reading,
    clipped,
  };
}

/** The stream is read from its start, since why a hook was skipped can depend on anything before it. */
async function eventsAbout(
  root: string,
  causes: Causes,
  { streamId, seq }: { streamId: string; seq: number },
): Promise<TracedEvent[]> {
  const state = new StreamState();
  const events: TracedEvent[] = [];
  for await (const event of eachEvent(db(), streamId)) {
    causes.apply(event);
    if (isAbout(root, event, causes)) {
      const { appId } = state.provenance;
      const sessionId = state.run?.started?.sessionId ?? streamId;
      const isPlan = event.type === "hooks.planned" && appId;
      const trace = isPlan ? await traceAt(event.data, state, { appId, sessionId }) : undefined;
      events.push(trace ? { ...event, trace: trace.hooks, reading: trace.reading } : event);
    }
    state.apply(event);
    if (event.seq > seq && state.status === "idle" && state.client.running.size === 0 && !queuedMessage(events)) break;
  }
  return events;
}

/** A queued message can end, and be sent again, at any later time. */
function queuedMessage(events: StoredEvent[]): boolean {
  return events.some((event) => event.type === "action.finished" && event.data.deliveryId !== undefined);
}

function isAbout(root: string, event: StoredEvent, causes: Causes): boolean {
  if (event.type === "model.replied") return event.data.calls.some(({ id }) => id === root);
  const id = idOf(event);
  return id !== undefined && causes.rootOf(id) === root;
}

import { SluiceError } from "@/lib/core/errors";
import type { PartialReply, StoredEvent } from "@/lib/core/events/types";
import { isRunId } from "@/lib/core/ids";
import type { Actor } from "@/lib/services/accounts/actor";
import { runOf } from "@/lib/services/pipelines/runs";
import { db } from "@/lib/store/db";
import { liveUpdatesOf, publishUpdate } from "@/lib/store/live";
import { eachEvent, readEvents } from "@/lib/store/log/streams";
import { sessionOf } from "./sessions";

export type LiveItem = { type: "event"; event: StoredEvent } | { type: "draft"; draft: PartialReply };

/** Oldest first. With `before` it is the last page that ends there, and `hasMore` means that there are earlier ones. */
export async function listEvents(
  actor: Actor,
  id: string,
  { after, before, limit = 500 }: { after?: number; before?: number; limit?: number },
) {
  await requireOwn(actor, id);
  const newestFirst = before !== undefined;
  const rows = await readEvents(db(), id, { after, before, limit: limit + 1, newestFirst });
  const events = rows.slice(0, limit);
  return { events: newestFirst ? events.reverse() : events, hasMore: rows.length > limit };
}

export async function getEvent(actor: Actor, id: string, seq: number): Promise<StoredEvent> {
  const [event] = (await listEvents(actor, id, { after: seq - 1, limit: 1 })).events;
  if (event?.seq !== seq) throw new SluiceError("not_found", `This chat has no event ${seq}.`);
  return event;
}

/** Checks the actor at once, and gives every event after `after`, each once and in order, then what comes live. */
export async function followEvents(
  actor: Actor,
  id: string,
  after: number,
  signal: AbortSignal,
): Promise<AsyncGenerator<LiveItem>> {
  await requireOwn(actor, id);
  return follow(id, after, signal);
}

function requireOwn(actor: Actor, streamId: string): Promise<unknown> {
  return isRunId(streamId) ? runOf(actor, streamId) : sessionOf(actor, streamId);
}

async function* follow(streamId: string, after: number, signal: AbortSignal): AsyncGenerator<LiveItem> {
  let last = after;
  for await (const update of liveUpdatesOf(streamId, signal)) {
    if (update.type === "draft") yield update;
    if (update.type !== "reconnected" && !(update.type === "appended" && update.seq > last)) continue;
    // Reading only up to the announced event keeps events in order with the drafts between them.
    const before = update.type === "appended" ? update.seq + 1 : undefined;
    for await (const event of eachEvent(db(), streamId, { after: last, before })) {
      last = event.seq;
      yield { type: "event", event };
    }
    if (update.type === "reconnected") await publishUpdate(db(), streamId, { type: "joined" });
  }
}

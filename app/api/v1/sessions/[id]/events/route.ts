import { z } from "zod";
import { eventStream, type ServerEvent } from "@/app/api/event-stream";
import { idParams as params } from "@/app/api/id-params";
import { route } from "@/app/api/route-handler";
import { parseInput } from "@/app/failure";
import { previewOf } from "@/lib/core/events/transcript-preview";
import type { StoredEvent } from "@/lib/core/events/types";
import { followEvents, type LiveItem, listEvents } from "@/lib/services/chats/events";

const seq = z.coerce.number().pipe(z.int32().min(0));
const resumption = z.object({ "Last-Event-ID": seq });
const query = z.object({
  after: seq.default(0),
  before: seq.optional(),
  limit: z.coerce.number().int().min(1).max(1000).optional(),
  preview: z.stringbool().default(false),
});

export const GET = route({ params, query }, async ({ actor, params, query, request }) => {
  const shown = query.preview ? previewOf : (event: StoredEvent) => event;
  if (!request.headers.get("accept")?.toLowerCase().includes("text/event-stream")) {
    const { events, hasMore } = await listEvents(actor, params.id, query);
    return { events: events.map(shown), hasMore };
  }

  // A browser reconnects to the address that it first asked for, so the header is the newer of the two.
  const resumed = parseInput(resumption, { "Last-Event-ID": request.headers.get("last-event-id") || query.after });
  const frameOf = (item: LiveItem): ServerEvent =>
    item.type === "draft" ? { event: "draft", data: item.draft } : { id: item.event.seq, data: shown(item.event) };
  return eventStream(request, (signal) => followEvents(actor, params.id, resumed["Last-Event-ID"], signal), frameOf);
});

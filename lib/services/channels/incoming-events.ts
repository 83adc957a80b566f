import type { TurnEnding } from "@/lib/core/events/types";
import { excerpt } from "@/lib/core/text";
import type { Actor } from "@/lib/services/accounts/actor";
import { requireAdmin } from "@/lib/services/accounts/roles";
import { getApp } from "@/lib/services/apps/apps";
import { type PageQuery, readPage } from "@/lib/services/paging";
import { db } from "@/lib/store/db";

type IncomingStatus = "queued" | "running" | TurnEnding | "dropped";

/** Newest first. `isOwn` says whether the event's chat is the actor's, and so opens to them. */
export async function listIncomingEvents(actor: Actor, appId: string, page: PageQuery) {
  requireAdmin(actor, "see an app's channels");
  await getApp(actor, appId);
  const { rows, hasMore } = await readPage(page, (window) =>
    db().incomingEvent.findMany({
      where: { appId, session: { deletedAt: null } },
      include: { session: { select: { name: true, userId: true } } },
      orderBy: { place: "desc" },
      ...window,
    }),
  );
  const messages = await db().$queryRaw<{ turnId: string; text: string }[]>`
    SELECT turn_id AS "turnId", left(data -> 'event' ->> 'message', 301) AS text
    FROM incoming_events incoming JOIN events ON events.stream_id = session_id AND events.seq = incoming.seq
    WHERE turn_id = ANY(${rows.map(({ turnId }) => turnId)})`;
  const events = rows.map(({ turnId, provider, status, createdAt, sessionId, session }) => ({
    ...{ turnId, provider, status: status as IncomingStatus, createdAt, sessionId, sessionName: session.name },
    text: excerpt(messages.find((message) => message.turnId === turnId)?.text ?? "", 300),
    isOwn: session.userId === actor.id,
  }));
  return { events, hasMore };
}

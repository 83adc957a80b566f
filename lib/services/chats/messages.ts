import { createHash } from "node:crypto";
import { SluiceError } from "@/lib/core/errors";
import type { EventData, StreamStatus, TurnEnding } from "@/lib/core/events/types";
import type { Actor } from "@/lib/services/accounts/actor";
import { redactorOfApp } from "@/lib/store/apps/app-redactor";
import { checkMessage, queueMessage, titleFor } from "@/lib/store/chats/sessions";
import { db } from "@/lib/store/db";
import { directQuery, sql } from "@/lib/store/direct-query";
import { liveUpdatesOf } from "@/lib/store/live";
import { sessionOf } from "./sessions";

interface SentMessage {
  turnId: string;
  seq: number;
}

interface TurnAnswer {
  status: TurnEnding | "waiting";
  reply: string;
  toolCallsCount: number;
  error: string | null;
  errorCode?: string;
}

/** Stores the message and its job in one transaction. Sending a key again gives the turn that it started before. */
export async function sendMessage(
  actor: Actor,
  sessionId: string,
  message: { text: string; idempotencyKey?: string },
): Promise<SentMessage> {
  const { text, idempotencyKey } = message;
  checkMessage(text);
  const { name, appId } = await sessionOf(actor, sessionId);
  const key = idempotencyKey && createHash("sha256").update(idempotencyKey).digest("hex");

  return db().$transaction(async (tx) => {
    // The lock makes two sends of one key run one after the other.
    if (key) await tx.$executeRaw`SELECT FROM sessions WHERE id = ${sessionId} FOR NO KEY UPDATE`;
    const earlier = key && (await tx.messageKey.findUnique({ where: { sessionId_key: { sessionId, key } } }));
    if (earlier) return { turnId: earlier.turnId, seq: earlier.seq };

    const title = name || titleFor(text, await redactorOfApp(tx, appId));
    const { turnId, seq } = await queueMessage(tx, sessionId, { text, userId: actor.id }, title);
    if (key) await tx.messageKey.create({ data: { sessionId, key, turnId, seq } });
    return { turnId, seq };
  });
}

/** Resolves when the turn and its hooks are done, or when the session waits for a person. */
export async function waitForTurn(sessionId: string, sent: SentMessage, signal: AbortSignal): Promise<TurnAnswer> {
  for await (const update of liveUpdatesOf(sessionId, signal)) {
    if (update.type === "draft" || (update.type === "appended" && !update.turnEnded && update.status !== "waiting"))
      continue;
    const answer = await answerTo(sessionId, sent);
    if (answer) return answer;
  }
  throw new SluiceError("unavailable", "The wait was cut short. The turn goes on: follow the session's events.");
}

async function answerTo(streamId: string, { turnId, seq }: SentMessage): Promise<TurnAnswer | undefined> {
  const [stream] = await directQuery<{ status: StreamStatus; ended: EventData["turn.ended"] | null }>(
    db(),
    sql`
      SELECT status, (
        SELECT data FROM events
        WHERE stream_id = streams.id AND seq > ${seq} AND type = 'turn.ended' AND data ->> 'turnId' = ${turnId}
      ) AS ended
      FROM streams WHERE id = ${streamId}`,
  );
  if (!stream) return { status: "cancelled", reply: "", toolCallsCount: 0, error: null };
  if (stream.ended) {
    const { status, reply, toolCallsCount, error } = stream.ended;
    return { status, reply, toolCallsCount, error: error?.message ?? null, ...(error && { errorCode: error.code }) };
  }
  if (stream.status !== "waiting") return undefined;

  const rows = await db().event.findMany({
    where: { streamId, type: "model.replied", seq: { gt: seq } },
    select: { data: true },
    orderBy: { seq: "asc" },
  });
  const replies = rows
    .map(({ data }) => data as unknown as EventData["model.replied"])
    .filter((data) => data.turnId === turnId);
  const toolCallsCount = replies.reduce((sum, { calls }) => sum + calls.length, 0);
  return { status: "waiting", reply: replies.at(-1)?.text ?? "", toolCallsCount, error: null };
}

import { SluiceError } from "@/lib/core/errors";
import type { ClientKind, EventData } from "@/lib/core/events/types";
import { newId } from "@/lib/core/ids";
import { formatBytes, limits } from "@/lib/core/limits";
import type { Redactor } from "@/lib/core/secrets/redactor";
import { excerpt, isLongerThan, storable } from "@/lib/core/text";
import { redactorOfApp } from "@/lib/store/apps/app-redactor";
import type { Db } from "@/lib/store/db";
import { directQuery, sql } from "@/lib/store/direct-query";
import type { Prisma, Session } from "@/lib/store/generated/client";
import { createStream, post } from "@/lib/store/log/streams";

export async function insertSession(tx: Db, data: Prisma.SessionCreateManyInput) {
  const { id, appId, userId, parentId } = data;
  const texts = { name: data.name ?? "", instructions: data.instructions };
  const { name, instructions } = (await redactorOfApp(tx, appId))?.redact(texts) ?? texts;
  const client = (data.client ?? undefined) as ClientKind | undefined;
  const imported = data.transcriptId ? (true as const) : undefined;
  const created = { appId, userId, parentId: parentId ?? undefined, client, imported };
  const row = { ...data, name: storable(name), instructions: instructions && storable(instructions) };
  return createStream(tx, { id, first: { type: "session.created", data: created } }, () =>
    tx.session.create({ data: row }),
  );
}

export function checkMessage(text: string): void {
  if (isLongerThan(text, limits.messageBytes)) {
    throw new SluiceError(
      "too_large",
      `A message may be ${formatBytes(limits.messageBytes)} at most. Send it in parts.`,
    );
  }
  if (text.trim() === "") throw new SluiceError("invalid", "The message is empty.");
}

/**
 * What a chat is called until someone names it. It is redacted first, since cutting could leave part of a secret that
 * redaction no longer recognizes.
 */
export function titleFor(text: string, redactor?: Redactor): string {
  return storable(excerpt((redactor?.redact(text) ?? text).trim().split("\n", 1)[0] ?? "", 80));
}

/** Appends a message and its job. `tx` must be a transaction. A chat that has no name yet is given `title`. */
export async function queueMessage(
  tx: Db,
  sessionId: string,
  message: Omit<EventData["message.queued"], "turnId">,
  title = "",
) {
  checkMessage(message.text);
  const [session] = await directQuery<Pick<Session, "endedAt" | "client" | "appId"> & { isAppDeleted: boolean }>(
    tx,
    sql`
      UPDATE sessions SET active_at = ${new Date()}, name = coalesce(nullif(name, ''), ${title}) WHERE id = ${sessionId}
      RETURNING ended_at AS "endedAt", client, app_id AS "appId",
        EXISTS (SELECT FROM apps WHERE id = app_id AND deleted_at IS NOT NULL) AS "isAppDeleted"`,
  );
  if (!session) throw new SluiceError("not_found", "There is no such chat. It may have been deleted.");
  const { endedAt, client, appId, isAppDeleted } = session;
  if (isAppDeleted) {
    throw new SluiceError("not_found", `The app ${appId} has been deleted, so its chats take no messages.`);
  }
  if (endedAt) throw new SluiceError("conflict", "This chat has ended. Start a new one.");
  if (client) throw new SluiceError("conflict", "This session belongs to an outside agent, so it takes no messages.");
  const turnId = newId("turn");
  return { turnId, seq: await post(tx, sessionId, { type: "message.queued", data: { ...message, turnId } }) };
}

/** A session, then its sub-agents and theirs: the order in which the end of a child's turn locks their streams. */
export async function sessionTreeOf(db: Db, sessionId: string): Promise<string[]> {
  const family: string[] = [];
  for (const { id } of await db.session.findMany({ where: { parentId: sessionId }, select: { id: true } })) {
    family.push(...(await sessionTreeOf(db, id)));
  }
  return [sessionId, ...family];
}

/** Stops the turns of a session and of its sub-agents. */
export async function cancelFamily(tx: Db, sessionId: string, userId: string): Promise<void> {
  // A parent that stops its child also writes to its own stream. Locking that first keeps the lock order of
  // `sessionTreeOf`.
  await tx.$executeRaw`
    SELECT FROM streams WHERE id = (SELECT parent_id FROM sessions WHERE id = ${sessionId}) FOR NO KEY UPDATE`;
  for (const id of await sessionTreeOf(tx, sessionId))
    await post(tx, id, { type: "cancel.requested", data: { userId } });
}

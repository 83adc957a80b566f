import { newId } from "@/lib/core/ids";
import { storable } from "@/lib/core/text";
import { redactorOfStream } from "@/lib/store/apps/app-redactor";
import type { Db } from "@/lib/store/db";
import { idFor } from "@/lib/store/id-for";
import { type LiveUpdate, liveChannel } from "@/lib/store/live";

export interface NewNotification {
  /** Of notifications with the same key, only the first is added. */
  key?: string;
  userId: string;
  sessionId?: string;
  runId?: string;
  attachmentId?: string;
  title: string;
  message: string;
  level: "info" | "warning" | "error";
  tag?: string;
}

/** Returns the new notification's id, or nothing if its key has been used. */
export async function addNotification(db: Db, { key, ...notification }: NewNotification): Promise<string | undefined> {
  const { userId, sessionId, runId, attachmentId, level } = notification;
  const texts = { title: notification.title, message: notification.message, tag: notification.tag };
  const { title, message, tag } = (await redactorOfStream(db, sessionId ?? runId))?.redact(texts) ?? texts;
  const id = key ? idFor("note", key) : newId("note");
  const update: LiveUpdate = { type: "inbox", notificationId: id };
  const added = await db.$executeRaw`
    WITH added AS (
      INSERT INTO notifications (id, user_id, session_id, run_id, attachment_id, title, message, level, tag, created_at)
      VALUES (${id}, ${userId}, ${sessionId}, ${runId}, ${attachmentId}, ${storable(title)}, ${storable(message)},
        ${level}, ${tag}, ${new Date().toISOString()}::timestamptz)
      ON CONFLICT DO NOTHING RETURNING id
    )
    SELECT pg_notify(${liveChannel}, ${JSON.stringify({ topic: `user:${userId}`, ...update })}) FROM added`;
  return added > 0 ? id : undefined;
}

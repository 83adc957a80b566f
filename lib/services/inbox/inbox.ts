import { z } from "zod";
import { describeAttachment } from "@/lib/core/attachment";
import { SluiceError } from "@/lib/core/errors";
import type { Actor } from "@/lib/services/accounts/actor";
import { type PageQuery, readPage } from "@/lib/services/paging";
import { db } from "@/lib/store/db";
import { pendingFor } from "@/lib/store/inbox/approvers";
import { findAttachment } from "@/lib/store/inbox/attachments";
import { liveUpdatesOf, publishUpdate } from "@/lib/store/live";

/** The id of one notification, or nothing for all of them. */
export const readMark = z.object({
  id: z
    .string()
    .regex(/^[\w-]+$/)
    .optional(),
});

/** A page of notifications, newest first, with the counts of everything that needs the user's attention. */
export async function readInbox(actor: Actor, query: PageQuery) {
  const userId = actor.id;
  const [{ rows, hasMore }, unread, pendingApprovals] = await Promise.all([
    readPage(query, (window) =>
      db().notification.findMany({
        where: { userId },
        omit: { userId: true, attachmentId: true },
        include: { attachment: { select: { id: true, name: true, size: true } } },
        orderBy: [{ createdAt: "desc" }, { id: "desc" }],
        ...window,
      }),
    ),
    db().notification.count({ where: { userId, readAt: null } }),
    db().approval.count({ where: pendingFor(actor) }),
  ]);
  const notifications = rows.map((row) => ({
    ...row,
    level: row.level as "info" | "warning" | "error",
    attachment: row.attachment && describeAttachment(row.attachment),
  }));
  return { notifications, hasMore, unread, pendingApprovals };
}

export async function openAttachment(actor: Actor, id: string) {
  const file = await findAttachment(db(), actor.id, id);
  if (file) return file;
  throw new SluiceError("not_found", "You have no such file. It goes when the chat or run that made it is deleted.");
}

export async function markRead({ id: userId }: Actor, { id }: z.infer<typeof readMark>) {
  const { count } = await db().notification.updateMany({
    where: { id, userId, readAt: null },
    data: { readAt: new Date() },
  });
  if (count > 0) await publishUpdate(db(), `user:${userId}`, { type: "inbox" });
  return { marked: count };
}

/** Yields at once, and then after every change. */
export function followInbox(actor: Actor, signal: AbortSignal) {
  return liveUpdatesOf(`user:${actor.id}`, signal);
}

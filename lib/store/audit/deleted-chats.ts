import { z } from "zod";
import type { Db } from "@/lib/store/db";
import { eraseStream } from "@/lib/store/log/streams";
import { preference } from "@/lib/store/settings/preferences";

/** `isOffered` is set by an upgrade, which leaves the setting off, and lasts until an admin has chosen. */
export const auditSettings = preference(
  "audit",
  z.object({ keepDeletedChats: z.boolean(), isOffered: z.boolean().default(false) }),
);

export async function readAuditSettings() {
  return (await auditSettings.read()) ?? { keepDeletedChats: true, isOffered: false };
}

/** Deletes a chat with all that belongs to it, but not its events. `tx` must be a transaction. */
export async function deleteAllButEvents(tx: Db, id: string): Promise<void> {
  const { name, appId, userId, parentId } = await tx.session.delete({ where: { id } });
  const where = { streamId: id };
  await tx.attachment.deleteMany({ where });
  await tx.forwardedRequest.deleteMany({ where });
  await tx.requestKey.deleteMany({ where });
  await tx.sealedArgument.deleteMany({ where });
  await tx.deletedChat.create({ data: { id, name, appId, userId, parentId } });
}

/**
 * Erases the events that were kept of a deleted chat and of its sub-agents. With no `userId`, retention is the cause.
 * Returns false if none are kept. `tx` must be a transaction.
 */
export async function eraseDeletedChat(tx: Db, id: string, userId?: string): Promise<boolean> {
  // All are locked before the first erasure takes the server's stream, which every other writer takes last.
  const family = await tx.$queryRaw<{ id: string; appId: string }[]>`
    WITH RECURSIVE family AS (
      SELECT id, app_id FROM deleted_chats WHERE id = ${id}
      UNION ALL SELECT child.id, child.app_id FROM deleted_chats child JOIN family ON child.parent_id = family.id
    )
    SELECT id, app_id AS "appId" FROM streams JOIN family USING (id) ORDER BY id FOR UPDATE OF streams`;
  for (const { id: streamId, appId } of family) {
    await eraseStream(tx, { streamId, appId, userId, cause: userId ? "deleted" : "retention" });
  }
  return family.length > 0;
}

import { z } from "zod";
import type { AuditSettings, DeletedChat } from "@/lib/core/audit/deleted-chats";
import { SluiceError } from "@/lib/core/errors";
import { storable } from "@/lib/core/text";
import { settings } from "@/lib/host/settings";
import type { Actor } from "@/lib/services/accounts/actor";
import { requireAdmin } from "@/lib/services/accounts/roles";
import { type PageQuery, readPage } from "@/lib/services/paging";
import { auditSettings, eraseDeletedChat, readAuditSettings } from "@/lib/store/audit/deleted-chats";
import { db } from "@/lib/store/db";
import { lockName } from "@/lib/store/locks";
import { recordChange } from "@/lib/store/log/streams";

export const auditSettingsChange = z.object({ keepDeletedChats: z.boolean() });

/** Anyone may read these, since they say what deleting a chat does. */
export async function getAuditSettings(): Promise<AuditSettings> {
  return { ...(await readAuditSettings()), retentionDays: settings().retentionDays ?? null };
}

/** Whether a chat that this actor deletes keeps its entries. An admin may erase any that are kept, so theirs are not. */
export async function keepsEntriesOf(actor: Actor): Promise<boolean> {
  return actor.role === "member" && (await readAuditSettings()).keepDeletedChats;
}

export async function changeAuditSettings(actor: Actor, { keepDeletedChats }: z.output<typeof auditSettingsChange>) {
  requireAdmin(actor, "choose whether the entries of deleted chats are kept");
  await db().$transaction(async (tx) => {
    await lockName(tx, "audit settings");
    const before = await readAuditSettings();
    if (before.keepDeletedChats === keepDeletedChats && !before.isOffered) return;
    await auditSettings.write({ keepDeletedChats, isOffered: false }, tx);
    const deed = keepDeletedChats ? "turned on" : before.keepDeletedChats ? "turned off" : "left off";
    const name = '"Keep the entries of deleted chats"';
    await recordChange(tx, { userId: actor.id, subject: "setting", id: "keepDeletedChats", name, deed });
  });
  return getAuditSettings();
}

/** The deleted chats whose entries are kept, the latest first. */
export async function listDeletedChats(actor: Actor, page: PageQuery) {
  requireAdmin(actor, "list deleted chats");
  const { rows, hasMore } = await readPage(
    page,
    ({ skip, take }) => db().$queryRaw<(Omit<DeletedChat, "deletedAt"> & { deletedAt: Date })[]>`
      SELECT chat.id, chat.name, app_id AS "appId", email AS "user", parent_id AS "parentId", deleted_at AS "deletedAt"
      FROM deleted_chats chat JOIN users ON users.id = user_id
      ORDER BY deleted_at DESC, chat.id LIMIT ${take} OFFSET ${skip}`,
  );
  return { chats: rows.map((row): DeletedChat => ({ ...row, deletedAt: row.deletedAt.toISOString() })), hasMore };
}

/** Erases the entries that were kept of a deleted chat, and of its sub-agents. */
export async function eraseKeptEntries(actor: Actor, id: string): Promise<void> {
  requireAdmin(actor, "erase the entries of a deleted chat");
  if (await db().$transaction((tx) => eraseDeletedChat(tx, storable(id), actor.id))) return;
  throw new SluiceError("not_found", "No deleted chat with this id has entries. They may have been erased already.");
}

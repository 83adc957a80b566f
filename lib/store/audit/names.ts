import { type AuditRow, streamIds } from "@/lib/core/audit/entry";
import { db } from "@/lib/store/db";

/** The chats and runs that have these ids, each with its name and its user. */
export async function findNames(ids: string[]) {
  const query = { where: { id: { in: ids } }, select: { id: true, name: true, userId: true } };
  const deleted = (await db().deletedChat.findMany(query)).map((chat) => ({ ...chat, isDeleted: true as const }));
  const found = [...(await db().session.findMany(query)), ...(await db().run.findMany(query)), ...deleted];
  return new Map<string, (typeof found)[number] & { isDeleted?: true }>(found.map((each) => [each.id, each]));
}

/** Adds `names` and `isDeleted` to each row. Anyone can write an id in a text, so only those of the row's own user are named. */
export async function withNames(rows: AuditRow[]): Promise<AuditRow[]> {
  const idsIn = ({ streamId, text }: AuditRow) => [streamId, ...(text?.match(streamIds) ?? [])];
  const found = await findNames([...new Set(rows.flatMap(idsIn))]);
  return rows.map((row) => {
    const named = idsIn(row)
      .flatMap((id) => found.get(id) ?? [])
      .filter(({ id, userId }) => id === row.streamId || userId === row.userId);
    const names = Object.fromEntries(named.map(({ id, name }) => [id, name]));
    return { ...row, names, isDeleted: found.get(row.streamId)?.isDeleted };
  });
}

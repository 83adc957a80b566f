import type { Db } from "@/lib/store/db";

/** Records that a session's model has seen a file's text, and so may edit it. */
export async function markSeen(db: Db, sessionId: string, path: string): Promise<void> {
  await db.seenFile.createMany({ data: { sessionId, path }, skipDuplicates: true });
}

export async function hasSeen(db: Db, sessionId: string, path: string): Promise<boolean> {
  return (await db.seenFile.count({ where: { sessionId, path } })) > 0;
}

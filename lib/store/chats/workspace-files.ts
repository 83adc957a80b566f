import { limits } from "@/lib/core/limits";
import type { Db } from "@/lib/store/db";
import { directQuery, sql } from "@/lib/store/direct-query";

export interface FileKey {
  sessionId: string;
  path: string;
}

/**
 * Replaces a file's text in one statement, and starts a new generation. A concurrent append that this statement can't
 * see belongs to the old generation, so it is never read.
 */
export async function replaceFile(db: Db, { sessionId, path }: FileKey, text: string): Promise<{ isNew: boolean }> {
  const [file] = await directQuery<{ generation: number }>(
    db,
    sql`
    WITH file AS (
      INSERT INTO workspace_files AS old (session_id, path, head, size, updated_at)
      VALUES (${sessionId}, ${path}, ${text}, ${Buffer.byteLength(text)}, clock_timestamp())
      ON CONFLICT (session_id, path) DO UPDATE
      SET head = excluded.head, size = excluded.size, updated_at = excluded.updated_at, generation = old.generation + 1
      RETURNING generation
    ), cleared AS (
      DELETE FROM workspace_appends
      WHERE session_id = ${sessionId} AND path = ${path} AND generation < (SELECT generation FROM file)
    )
    SELECT generation FROM file`,
  );
  return { isNew: file?.generation === 0 };
}

/**
 * Returns the file's new size, or nothing if that would exceed the limit. The file's row lock puts appends in order.
 */
export async function appendToFile(db: Db, { sessionId, path }: FileKey, text: string): Promise<number | undefined> {
  const bytes = Buffer.byteLength(text);
  const [file] = await directQuery<{ size: number }>(
    db,
    sql`
    WITH file AS (
      INSERT INTO workspace_files AS old (session_id, path, head, size, updated_at)
      VALUES (${sessionId}, ${path}, '', ${bytes}, clock_timestamp())
      ON CONFLICT (session_id, path) DO UPDATE SET size = old.size + excluded.size, updated_at = excluded.updated_at
      WHERE old.size + excluded.size <= ${limits.workspaceFileBytes}
      RETURNING session_id, path, generation, size
    ), added AS (
      INSERT INTO workspace_appends (session_id, path, generation, position, text)
      SELECT session_id, path, generation, size - ${bytes}::int, ${text} FROM file WHERE ${bytes}::int > 0
    )
    SELECT size FROM file`,
  );
  return file?.size;
}

export async function readFileText(db: Db, { sessionId, path }: FileKey): Promise<string | undefined> {
  const [file] = await db.$queryRaw<{ text: string }[]>`
    SELECT head || coalesce((
      SELECT string_agg(text, '' ORDER BY position) FROM workspace_appends AS added
      WHERE (added.session_id, added.path, added.generation) = (file.session_id, file.path, file.generation)
    ), '') AS text
    FROM workspace_files AS file WHERE session_id = ${sessionId} AND path = ${path}`;
  return file?.text;
}

/** Blocks other writers until the transaction ends. */
export async function lockFile(db: Db, { sessionId, path }: FileKey): Promise<void> {
  await db.$executeRaw`SELECT FROM workspace_files WHERE session_id = ${sessionId} AND path = ${path} FOR UPDATE`;
}

export async function deleteFile(db: Db, key: FileKey): Promise<boolean> {
  return (await db.workspaceFile.deleteMany({ where: key })).count > 0;
}

export function listWorkspace(db: Db, sessionId: string, take?: number) {
  return db.workspaceFile.findMany({
    where: { sessionId },
    select: { path: true, size: true, updatedAt: true },
    orderBy: { path: "asc" },
    take,
  });
}

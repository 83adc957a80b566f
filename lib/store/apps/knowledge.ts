import { newId } from "@/lib/core/ids";
import { passageWords, questionWords } from "@/lib/core/search/knowledge-words";
import { passagesOf } from "@/lib/core/search/passages";
import { headOf, storable } from "@/lib/core/text";
import { type Db, db } from "@/lib/store/db";
import { recordChange } from "@/lib/store/log/streams";

export interface KnowledgeFile {
  id: string;
  collection: string;
  name: string;
  bytes: number;
  passages: number;
  createdAt: Date;
}

interface Passage {
  file: string;
  text: string;
}

/** Ranking costs a pass over each passage for each word, so only the start of a long message is searched for. */
const queryBytes = 2000;

/** Version 1 put headings in passages of their own, and did not split unspaced text such as Japanese. */
const indexVersion = 2;

/** Adds a file, or replaces the one of that name in its collection. */
export function putKnowledgeFile(
  file: { appId: string; collection: string; name: string; bytes: number },
  passages: string[],
  userId: string,
): Promise<KnowledgeFile> {
  const { appId, collection, name, bytes } = file;
  return db().$transaction(async (tx) => {
    const { id, createdAt } = await tx.knowledgeFile.upsert({
      where: { appId_collection_name: { appId, collection, name } },
      create: { id: newId("kb"), ...file, indexVersion },
      update: { bytes, indexVersion, createdAt: new Date() },
    });
    await replacePassages(tx, id, passages);
    await recordChange(tx, { userId, subject: "knowledge", id, name, appId, deed: "saved" });
    return { id, collection, name, bytes, passages: passages.length, createdAt };
  });
}

export async function knowledgeFilesOf(
  appId: string,
  window: { skip: number; take: number },
): Promise<KnowledgeFile[]> {
  const rows = await db().knowledgeFile.findMany({
    where: { appId },
    omit: { appId: true, indexVersion: true },
    include: { _count: { select: { passages: true } } },
    orderBy: [{ collection: "asc" }, { name: "asc" }],
    ...window,
  });
  return rows.map(({ _count, ...file }) => ({ ...file, passages: _count.passages }));
}

/** Deletes a file. Returns false when the app has no such file. */
export function removeKnowledgeFile(appId: string, id: string, userId: string): Promise<boolean> {
  return db().$transaction(async (tx) => {
    const [file] = await tx.$queryRaw<{ name: string }[]>`
      DELETE FROM knowledge_files WHERE app_id = ${appId} AND id = ${id} RETURNING name`;
    if (file) await recordChange(tx, { userId, subject: "knowledge", id, name: file.name, appId, deed: "deleted" });
    return file !== undefined;
  });
}

/** The passages that share words with `query`, best first. A question rarely has all its words in its answer. */
export async function searchKnowledge(search: {
  appId: string;
  collection?: string;
  query: string;
  limit: number;
}): Promise<Passage[]> {
  await reindexOldFiles(search.appId);
  const query = questionWords(storable(headOf(search.query, queryBytes)));
  const collection = search.collection ?? null;
  return db().$queryRaw`
    SELECT file.name AS file, passage.text
    FROM knowledge_passages passage
    JOIN knowledge_files file ON file.id = passage.file_id,
      CAST(replace(plainto_tsquery('english', ${query})::text, ' & ', ' | ') AS tsquery) AS any_word
    WHERE file.app_id = ${search.appId}
      AND (${collection}::text IS NULL OR file.collection = ${collection})
      AND passage.words @@ any_word
    ORDER BY ts_rank(passage.words, any_word) DESC, file.name, passage.position
    LIMIT ${search.limit}`;
}

async function replacePassages(tx: Db, fileId: string, passages: string[]): Promise<void> {
  await tx.knowledgePassage.deleteMany({ where: { fileId } });
  await tx.$executeRaw`
    INSERT INTO knowledge_passages (file_id, position, text, words)
    SELECT ${fileId}, position, text, to_tsvector('english', words)
    FROM unnest(${passages}::text[], ${passages.map(passageWords)}::text[])
      WITH ORDINALITY AS passage (text, words, position)`;
}

/**
 * Splits and indexes again the files that have index version 1. A file's text is not stored, so it is rebuilt by
 * joining its old passages, which don't overlap.
 */
async function reindexOldFiles(appId: string): Promise<void> {
  const isOld = { appId, indexVersion: 1 };
  for (const { id } of await db().knowledgeFile.findMany({ where: isOld, select: { id: true } })) {
    await db().$transaction(async (tx) => {
      const { count } = await tx.knowledgeFile.updateMany({ where: { id, ...isOld }, data: { indexVersion } });
      if (count === 0) return;
      const old = await tx.knowledgePassage.findMany({ where: { fileId: id }, orderBy: { position: "asc" } });
      await replacePassages(tx, id, passagesOf(old.map(({ text }) => text).join("\n\n")));
    });
  }
}

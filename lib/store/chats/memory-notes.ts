import type { Db } from "@/lib/store/db";
import { lockName } from "@/lib/store/locks";

export type NoteKind = "goal" | "fact" | "task";

export function notesOf(db: Db, sessionId: string, kind?: NoteKind) {
  return db.memoryNote.findMany({ where: { sessionId, kind }, orderBy: { number: "asc" } });
}

/** Like `notesOf`, and blocks the session's other writers until the transaction ends. */
export async function lockNotes(db: Db, sessionId: string, kind: NoteKind) {
  await lockName(db, `memory:${sessionId}`);
  return notesOf(db, sessionId, kind);
}

interface NoteKey {
  sessionId: string;
  kind: NoteKind;
  number: number;
}

export function saveNote(db: Db, key: NoteKey, note: { text: string; detail?: string; status?: string }) {
  return db.memoryNote.upsert({ where: { sessionId_kind_number: key }, create: { ...key, ...note }, update: note });
}

export async function forgetNotesThrough(db: Db, { number, ...owner }: NoteKey): Promise<void> {
  await db.memoryNote.deleteMany({ where: { ...owner, number: { lte: number } } });
}

import type { Db } from "@/lib/store/db";

/** The last event of a chat that one `sinceLastRun` step has passed on in a run that succeeded. */
export interface ReadMark {
  stepKey: string;
  sessionId: string;
  seq: number;
}

/** The key of an old mark that all of a schedule's steps shared. A step uses it until it has a mark of its own. */
const anyStep = "";

/** How far a step has read a chat, or 0. `readerId` is the id of a saved pipeline, or of a schedule that has none. */
export async function readMarkOf(db: Db, readerId: string, { stepKey, sessionId }: Omit<ReadMark, "seq">) {
  const mark = await db.readMark.findFirst({
    where: { readerId, sessionId, stepKey: { in: [stepKey, anyStep] } },
    orderBy: { stepKey: "desc" },
  });
  return mark?.seq ?? 0;
}

/** A mark never moves back, as it would when an old run is run again. One whose chat has been erased is dropped. */
export async function moveReadMarks(tx: Db, readerId: string, marks: ReadMark[]): Promise<void> {
  if (marks.length === 0) return;
  await tx.$executeRaw`
    INSERT INTO read_marks (reader_id, step_key, session_id, seq)
    SELECT ${readerId}, "stepKey", "sessionId", max(seq)
    FROM json_to_recordset(${JSON.stringify(marks)}::json) AS mark ("stepKey" text, "sessionId" text, seq int)
    WHERE EXISTS (SELECT FROM sessions WHERE id = "sessionId" FOR KEY SHARE)
    GROUP BY "stepKey", "sessionId"
    ON CONFLICT (reader_id, step_key, session_id) DO UPDATE SET seq = greatest(read_marks.seq, excluded.seq)`;
}

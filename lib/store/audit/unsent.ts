import { type Db, db } from "@/lib/store/db";
import { Prisma } from "@/lib/store/generated/client";
import { type EntryLine, eventsWithParams, linesOf } from "./contents";
import { type StoredEntry, withUsers } from "./entries";

// What has been sent is counted for each stream. A stream's events commit in order, though different streams' don't, so
// no entry can appear behind a cursor, and committing an event needs no extra write for the sender.

/** The events of a stream that are numbered above `after`, up to and including `through`. */
export interface Range {
  streamId: string;
  after: number;
  through: number;
}

const unsentRanges = Prisma.sql`(
  SELECT id AS "streamId", coalesce(sent.seq, 0) AS after, streams.seq AS through
  FROM streams LEFT JOIN audit_cursors sent ON sent.stream_id = id
  WHERE streams.seq > coalesce(sent.seq, 0))`;

const entriesInRange = Prisma.sql`stream_id = "streamId" AND seq > after AND seq <= through AND entry IS NOT NULL`;

const eventsInPage = 1000;

/** What the log holds that has not been sent, in pages. With very many streams, the rest is left for the next call. */
export async function findUnsentPages(): Promise<Range[][]> {
  const pages: Range[][] = [];
  let room = 0;
  for (const range of await db().$queryRaw<Range[]>`SELECT * FROM ${unsentRanges} ranges LIMIT 10000`) {
    for (let { after } = range; after < range.through; ) {
      if (room === 0) {
        pages.push([]);
        room = eventsInPage;
      }
      const through = Math.min(range.through, after + room);
      pages.at(-1)?.push({ streamId: range.streamId, after, through });
      room -= through - after;
      after = through;
    }
  }
  return pages;
}

/** Each line is the export's, with `head` added: the event's hash, which covers its stream up to there. */
export async function* linesIn(page: Range[]): AsyncGenerator<EntryLine[]> {
  const found = await db().$queryRaw<Hashed[]>`
    SELECT "streamId", seq, at, entry, encode(hash, 'hex') AS head
    FROM json_to_recordset(${JSON.stringify(page)}::json) AS ranges ("streamId" text, after int, through int),
      LATERAL (SELECT seq, at, entry, hash FROM events WHERE ${entriesInRange} OFFSET 0) entries
    ORDER BY "streamId", seq`;
  yield* linesOf(await withHeads(found));
}

/** Records that the receiver has these streams' entries up to `through`, unless `owner` is no longer the sender. */
export async function markSent(owner: string, ranges: Omit<Range, "after">[]): Promise<void> {
  // A stream that is locked is being erased, and needs no cursor.
  await db().$executeRaw`
    INSERT INTO audit_cursors (stream_id, seq)
    SELECT "streamId", max(through)
    FROM json_to_recordset(${JSON.stringify(ranges)}::json) AS ranges ("streamId" text, through int),
      LATERAL (SELECT FROM streams WHERE id = "streamId" FOR KEY SHARE SKIP LOCKED) stream
    WHERE EXISTS (SELECT FROM audit_sender WHERE owner = ${owner} FOR SHARE)
    GROUP BY 1
    ON CONFLICT (stream_id) DO UPDATE SET seq = greatest(audit_cursors.seq, excluded.seq)`;
}

/** Copies the entries that have yet to be sent from a stream that `tx` has locked and is about to erase. */
export async function copyUnsent(tx: Db, streamId: string): Promise<void> {
  await tx.$executeRaw`
    INSERT INTO unsent_entries (stream_id, seq, type, at, hash, entry, params, data)
    SELECT stream_id, seq, type, at, hash, entry, params, data FROM ${eventsWithParams} stored
    WHERE EXISTS (SELECT FROM audit_sender) AND stream_id = ${streamId} AND entry IS NOT NULL
      AND seq > coalesce((SELECT seq FROM audit_cursors WHERE stream_id = ${streamId}), 0)`;
}

/** The lines of the entries that `copyUnsent` has kept. */
export async function* copiedLines(): AsyncGenerator<EntryLine[]> {
  for (let last: Pick<StoredEntry, "streamId" | "seq"> | undefined = { streamId: "", seq: 0 }; last; ) {
    const found: Hashed[] = await db().$queryRaw`
      SELECT stream_id AS "streamId", seq, at, entry, encode(hash, 'hex') AS head FROM unsent_entries
      WHERE (stream_id, seq) > (${last.streamId}, ${last.seq}) ORDER BY stream_id, seq LIMIT 500`;
    yield* linesOf(await withHeads(found), Prisma.sql`unsent_entries`);
    last = found.at(-1);
  }
}

export async function deleteCopies(lines: EntryLine[]): Promise<void> {
  await db().$executeRaw`
    DELETE FROM unsent_entries WHERE (stream_id, seq) IN (
      SELECT * FROM unnest(${lines.map(({ row }) => row.streamId)}::text[], ${lines.map(({ row }) => row.seq)}::int[]))`;
}

/** How many entries have yet to be sent, counting no further than `most`, and the time of the oldest. */
export async function countUnsent(most: number): Promise<{ count: number; oldest: Date | null }> {
  const [unsent] = await db().$queryRaw<[{ count: number; oldest: Date | null }]>`
    WITH ranges AS ${unsentRanges}
    SELECT (
      SELECT count(*)::int FROM (
        SELECT FROM unsent_entries
        UNION ALL SELECT FROM ranges, LATERAL (SELECT FROM events WHERE ${entriesInRange} OFFSET 0) entries
        LIMIT ${most}
      ) counted
    ) AS count, least(
      (SELECT min(at) FROM unsent_entries),
      (SELECT min(at) FROM ranges, LATERAL (SELECT at FROM events WHERE ${entriesInRange} ORDER BY seq LIMIT 1) first)
    ) AS oldest`;
  return unsent;
}

type Hashed = StoredEntry & { head: string };

async function withHeads(found: Hashed[]) {
  return (await withUsers(found)).map((row, index) => ({ ...row, head: found[index]?.head }));
}

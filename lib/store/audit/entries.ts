import type { AuditRow, Entry } from "@/lib/core/audit/entry";
import { type AuditFilter, startOf } from "@/lib/core/audit/filter";
import { runIdPrefix } from "@/lib/core/ids";
import { db } from "@/lib/store/db";
import { Prisma } from "@/lib/store/generated/client";
import { queryOf } from "./terms";

export type AuditCursor = Pick<AuditRow, "at" | "streamId" | "seq">;

/** An audit entry as it is stored, with its event's position and time. `withUsers` turns it into an `AuditRow`. */
export type StoredEntry = { streamId: string; seq: number; at: Date; entry: Entry };

const columns = Prisma.sql`stream_id AS "streamId", seq, at, entry`;
const newestFirst = Prisma.sql`ORDER BY at DESC, stream_id DESC, seq DESC`;

/** How many of the newest entries are scanned before the search index is used. */
const nearby = 5000;

/**
 * The newest entries that match the filter and are older than `before`. A common term fills a page from the newest few,
 * and a rare one is quick to find by its index. Postgres can't tell which a term is, and a wrong guess reads the whole
 * log, so this tries one way and then the other.
 */
export async function findEntries(filter: AuditFilter, limit: number, before?: AuditCursor): Promise<AuditRow[]> {
  const inRange = rangeOf(filter, before);
  const matches = termsOf(filter);
  if (!filter.session) {
    const found = await db().$queryRaw<StoredEntry[]>`
      SELECT ${columns} FROM (
        SELECT stream_id, seq, type, at, entry, terms, data FROM events WHERE ${inRange} ${newestFirst} LIMIT ${nearby}
      ) events
      WHERE ${matches} ${newestFirst} LIMIT ${limit}`;
    if (found.length === limit || !queryOf(withCountedTerms(filter))) return withUsers(found);
  }
  // `OFFSET 0` keeps the planner from walking the index of times after all.
  const found = await db().$queryRaw<StoredEntry[]>`
    SELECT ${columns} FROM (SELECT stream_id, seq, at, entry FROM events WHERE ${inRange} AND ${matches} OFFSET 0) found
    ${newestFirst} LIMIT ${limit}`;
  return withUsers(found);
}

export async function findEntry(streamId: string, seq: number): Promise<AuditRow | undefined> {
  const found = await db().$queryRaw<StoredEntry[]>`
    SELECT ${columns} FROM events WHERE stream_id = ${streamId} AND seq = ${seq} AND entry IS NOT NULL`;
  return (await withUsers(found))[0];
}

/** Every entry that matches the filter, newest first and a page at a time. */
export async function* eachPage(filter: AuditFilter): AsyncGenerator<AuditRow[]> {
  const limit = 500;
  for (let before: AuditCursor | undefined; ; ) {
    const page = await findEntries(filter, limit, before);
    yield page;
    if (page.length < limit) return;
    before = page.at(-1);
  }
}

/** The condition on `events` that picks a filter's entries. */
export function whereOf(filter: AuditFilter): Prisma.Sql {
  return Prisma.sql`${rangeOf(filter)} AND ${termsOf(filter)}`;
}

/** A call's `admitted` entry is replaced by the entry of its end, which is nearly always a few events later. */
const isCurrent = Prisma.sql`(type <> 'call.started' OR NOT call_has_later_entry(stream_id, seq, entry ->> 'callId'))`;

/** The subquery hides the terms from the planner, which would read the whole log for one that was common long ago. */
function termsOf(filter: AuditFilter): Prisma.Sql {
  const query = queryOf(withCountedTerms(filter));
  if (!query) return isCurrent;
  const matches = Prisma.sql`terms IS NOT NULL AND search_terms(terms, entry, data) @@ (SELECT ${query}::tsquery) AND ${isCurrent}`;
  return filter.counted ? Prisma.sql`${matches} AND ${countedAs[filter.counted]}` : matches;
}

/**
 * The entries that the Overview counts as fires and as failures. A chain is one fire, however many steps it has. A
 * failed run is one failure, so the call and the step that failed it are not counted again.
 */
export const countedAs = {
  fires: Prisma.sql`(entry ->> 'kind' = 'hook' AND entry ->> 'outcome' <> 'watched' AND entry -> 'followsOn' IS NULL)`,
  failures: Prisma.sql`(entry ->> 'outcome' = 'failed' AND entry -> 'repeatsFailure' IS NULL
    AND NOT (starts_with(stream_id, '${Prisma.raw(runIdPrefix)}') AND entry ->> 'kind' IN ('call', 'step')))`,
};

/** Adds the terms that every counted entry has, so that the index finds them. */
function withCountedTerms(filter: AuditFilter): AuditFilter {
  if (filter.counted === "fires") return { ...filter, kind: filter.kind ?? "hook" };
  return filter.counted === "failures" ? { ...filter, outcome: filter.outcome ?? "failed" } : filter;
}

function rangeOf({ session, last, from, to }: AuditFilter, before?: AuditCursor): Prisma.Sql {
  const time = (at: string | Date) => Prisma.sql`${new Date(at).toISOString()}::timestamptz`;
  const conditions = [
    Prisma.sql`entry IS NOT NULL`,
    session && Prisma.sql`stream_id = ${session}`,
    last && Prisma.sql`at >= ${time(startOf(last, Date.now()))}`,
    from && Prisma.sql`at >= ${time(from)}`,
    to && Prisma.sql`at < ${time(to)}`,
    before && Prisma.sql`(at, stream_id, seq) < (${time(before.at)}, ${before.streamId}, ${before.seq}::int)`,
  ];
  return Prisma.join(conditions.filter(Boolean), " AND ");
}

/** Turns stored entries into rows, each with its user's address. */
export async function withUsers(found: StoredEntry[]): Promise<AuditRow[]> {
  const ids = [...new Set(found.flatMap(({ entry }) => entry.userId ?? []))];
  const users = await db().user.findMany({ where: { id: { in: ids } }, select: { id: true, email: true } });
  const emails = new Map<string | undefined, string>(users.map(({ id, email }) => [id, email]));
  return found.map(({ at, streamId, seq, entry }) => ({
    ...{ at: at.toISOString(), streamId, seq, user: emails.get(entry.userId) ?? entry.userId },
    ...entry,
  }));
}

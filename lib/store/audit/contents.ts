import type { AuditRow } from "@/lib/core/audit/entry";
import type { EventType } from "@/lib/core/events/types";
import { db } from "@/lib/store/db";
import { Prisma } from "@/lib/store/generated/client";

/** An entry with the whole of its event. `text` is one line of JSON, with its line break. */
export interface EntryLine {
  row: AuditRow;
  type: EventType;
  text: string;
}

/**
 * Every event, with the `params` that the call it is about was run with, or was refused for. The call's start is
 * nearly always a few events back. `CASE` hides how few events match, so that the planner walks back and stops at the
 * first, and doesn't read the whole stream for each entry.
 */
export const eventsWithParams = Prisma.sql`(
  SELECT e.*, call.params FROM events e LEFT JOIN LATERAL (
    SELECT data -> 'params' AS params FROM events
    WHERE e.entry ->> 'tool' IS NOT NULL AND stream_id = e.stream_id AND seq <= e.seq
      AND CASE WHEN type IN ('call.started', 'call.refused', 'approval.requested')
        THEN data ->> 'callId' = coalesce(e.data ->> 'callId', e.data ->> 'actionId') END
    ORDER BY seq DESC LIMIT 1
  ) call ON true)`;

/** Events up to this size are all read at once. A larger one may hold megabytes, so those are read a few at a time. */
const smallBytes = 32_768;
const largeAtOnce = 25;

/** The rows as the JSON Lines export has them, some at a time. One whose stream has been erased is left out. */
export async function* linesOf(rows: AuditRow[], source = eventsWithParams): AsyncGenerator<EntryLine[]> {
  const small = await readLines(rows, source, smallBytes);
  const others = rows.filter((row) => !small.has(row));
  for (let start = 0; start < rows.length; ) {
    const large = await readLines(others.splice(0, largeAtOnce), source);
    const end = others[0] ? rows.indexOf(others[0]) : rows.length;
    yield rows.slice(start, end).flatMap((row) => small.get(row) ?? large.get(row) ?? []);
    start = end;
  }
}

/** The stored JSON goes into the line unparsed, which is quick and keeps big integers exact. */
async function readLines(rows: AuditRow[], source: Prisma.Sql, mostBytes = 2 ** 30): Promise<Map<AuditRow, EntryLine>> {
  if (rows.length === 0) return new Map();
  const found = await db().$queryRaw<{ place: number; type: EventType; data: string; params: string }[]>`
    SELECT place::int, type, data, params
    FROM unnest(${rows.map((row) => row.streamId)}::text[], ${rows.map((row) => row.seq)}::int[])
      WITH ORDINALITY AS wanted (stream_id, seq, place),
    LATERAL (
      SELECT type, data::text, coalesce(params::text, 'null') AS params FROM ${source} stored
      WHERE stream_id = wanted.stream_id AND seq = wanted.seq AND pg_column_size(data) <= ${mostBytes}::int LIMIT 1
    ) contents
    WHERE octet_length(data) + octet_length(params) <= ${mostBytes}::int`;
  return new Map(
    found.map(({ place, type, params, data }) => {
      const row = rows[place - 1] as AuditRow;
      const text = `${JSON.stringify(row).slice(0, -1)},"type":"${type}","params":${params},"data":${data}}\n`;
      return [row, { row, type, text }];
    }),
  );
}

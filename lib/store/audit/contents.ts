import type { AuditRow } from "@/lib/core/audit/entry";
import type { EventType } from "@/lib/core/events/types";
import { type JsonObject, readJsonText } from "@/lib/core/json";
import { db } from "@/lib/store/db";

export interface Contents {
  type: EventType;
  /** What the call that it is about was run with, or was refused for. */
  params: JsonObject | null;
  data: JsonObject;
}

/** Few, since each may hold a result of several megabytes. */
const atOnce = 25;

/** Each row with the whole of its event. One whose stream has been erased meanwhile is left out. */
export async function* withContents(rows: AuditRow[]): AsyncGenerator<AuditRow & Contents> {
  for (let start = 0; start < rows.length; start += atOnce) {
    const batch = rows.slice(start, start + atOnce);
    const found = await db().$queryRaw<{ place: number; type: EventType; data: string; params: string | null }[]>`
      SELECT place::int, e.type, e.data::text, call.params::text
      FROM unnest(${batch.map((row) => row.streamId)}::text[], ${batch.map((row) => row.seq)}::int[])
        WITH ORDINALITY AS wanted (stream_id, seq, place)
      JOIN events e USING (stream_id, seq)
      LEFT JOIN LATERAL (
        SELECT data -> 'params' AS params FROM events
        WHERE e.entry ->> 'tool' IS NOT NULL AND stream_id = e.stream_id AND seq <= e.seq
          AND type IN ('call.started', 'call.refused', 'approval.requested')
          AND data ->> 'callId' = coalesce(e.data ->> 'callId', e.data ->> 'actionId')
        ORDER BY seq DESC LIMIT 1
      ) call ON true
      ORDER BY place`;
    for (const { place, type, params, data } of found) {
      const row = batch[place - 1];
      if (row) yield { ...row, type, params: readJsonText(params ?? "null"), data: readJsonText(data) };
    }
  }
}

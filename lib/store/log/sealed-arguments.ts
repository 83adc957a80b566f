import type { NewEvent } from "@/lib/core/events/types";
import { jsonText, readJsonText } from "@/lib/core/json";
import type { Db } from "@/lib/store/db";
import { seal, unseal } from "@/lib/store/settings/seal";

/** A secret that was taken out of a call's arguments, and the mark that the log has in its place. */
export interface ArgumentSecret {
  callId: string;
  mark: string;
  value: string;
}

type EventWithSecrets = NewEvent & { secrets?: ArgumentSecret[] };

/**
 * The part of the statement that appends events which keeps `sealed_arguments` in step with them, so that a call is
 * never stored without its secrets, nor its end with them. It takes the values of `sealedArgumentChanges`.
 */
export const sealedArgumentsSql = `
  deleted AS (
    DELETE FROM sealed_arguments USING moved WHERE stream_id = moved.id AND ($15::boolean OR call_id = ANY($16::text[]))
  ), sealed AS (
    INSERT INTO sealed_arguments (stream_id, call_id, mark, sealed_value)
    SELECT moved.id, call_id, mark, decode(value, 'hex')
    FROM moved, unnest($17::text[], $18::text[], $19::text[]) AS secret (call_id, mark, value)
    ON CONFLICT DO NOTHING
  )`;

export function sealedArgumentChanges(streamId: string, events: EventWithSecrets[]): unknown[] {
  const lastEnd = events.findLastIndex(endsEveryCall);
  const ended = new Set(events.flatMap((event) => callEndedBy(event) ?? []));
  const kept = events
    .slice(lastEnd + 1)
    .flatMap(({ secrets = [] }) => secrets)
    .filter(({ callId }) => !ended.has(callId));
  const sealed = kept.map(({ mark, value }) =>
    Buffer.from(seal(jsonText(value), `${streamId}/${mark}`)).toString("hex"),
  );
  return [lastEnd >= 0, [...ended], kept.map(({ callId }) => callId), kept.map(({ mark }) => mark), sealed];
}

/** The id of the call that no longer needs its arguments after this event. A hook's call has its action's id. */
export function callEndedBy({ type, data }: NewEvent): string | undefined {
  if (type === "call.finished" || type === "call.refused") return data.callId;
  return type === "action.finished" ? data.actionId : undefined;
}

export function endsEveryCall({ type }: NewEvent): boolean {
  return type === "turn.ended" || type === "run.ended" || type === "session.ended";
}

/** The stored secrets of these calls, by mark. One that was sealed under an earlier SLUICE_SECRET is left out. */
export async function readSealedArguments(db: Db, streamId: string, callIds: string[]): Promise<Map<string, string>> {
  const rows = await db.$queryRaw<{ mark: string; sealed: Uint8Array }[]>`
    SELECT mark, sealed_value AS sealed FROM sealed_arguments
    WHERE stream_id = ${streamId} AND call_id = ANY(${callIds}::text[])`;
  return new Map(
    rows.flatMap(({ mark, sealed }) => {
      const text = unseal(sealed, `${streamId}/${mark}`);
      return text === undefined ? [] : [[mark, readJsonText<string>(text)] as const];
    }),
  );
}

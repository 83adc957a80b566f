import { newId } from "@/lib/core/ids";
import { db } from "@/lib/store/db";

/** The failures of one hook or one pipeline. `streamId`, `seq`, `at` and `error` are those of the latest. */
export interface FailureGroup {
  kind: "hook" | "run";
  appId: string | null;
  /** The hook's id or the pipeline's name. */
  name: string;
  count: number;
  streamId: string;
  seq: number;
  at: Date;
  error: string | null;
}

export const shortestPauseSeconds = 30;
const longestPauseSeconds = 900;

/**
 * Claims the right to send an alert, if there are failures to report and the pause after the last attempt is over. The
 * next pause starts now, so no other worker sends meanwhile, and another tries after it if this one dies. Each pause is
 * twice the last, and goes back to the shortest after `longestPauseSeconds` with no alert.
 */
export async function claimAlert(): Promise<{ id: string; isRetry: boolean } | undefined> {
  const id = newId("alert");
  const [turn] = await db().$queryRaw<{ unsentId: string | null }[]>`
    WITH pace AS (
      SELECT CASE WHEN next_at < now() - make_interval(secs => ${longestPauseSeconds}) THEN 0 ELSE least(streak, 10) END AS streak
      FROM alert_pace WHERE next_at <= now() AND EXISTS (SELECT FROM unreported_failures) FOR UPDATE
    ), turn AS (
      UPDATE alert_pace SET streak = pace.streak + 1,
        next_at = now() + make_interval(secs => least(${shortestPauseSeconds} * 2 ^ pace.streak, ${longestPauseSeconds}))
      FROM pace RETURNING (SELECT alert_id FROM unreported_failures WHERE alert_id IS NOT NULL LIMIT 1) AS unsent_id
    ), assigned AS (
      UPDATE unreported_failures SET alert_id = ${id} FROM turn WHERE unsent_id IS NULL
    )
    SELECT unsent_id AS "unsentId" FROM turn`;
  return turn && { id: turn.unsentId ?? id, isRetry: turn.unsentId !== null };
}

/**
 * The failures that an alert reports, the most frequent first. A failure whose chat or run has been erased since is
 * left out.
 */
export function failuresOf(alertId: string): Promise<FailureGroup[]> {
  return db().$queryRaw<FailureGroup[]>`
    SELECT kind, "appId", name, count, stream_id AS "streamId", seq, latest.at,
      coalesce(data #>> '{failure,message}', data ->> 'error') AS error
    FROM (
      SELECT DISTINCT ON (kind, "appId", name) kind, "appId", name, stream_id, seq, events.at,
        count(*) OVER (PARTITION BY kind, "appId", name)::int AS count
      FROM unreported_failures JOIN events USING (stream_id, seq),
        json_to_record(entry) AS listed (kind text, "appId" text, hooks text[], text text),
        coalesce(hooks[1], text, '') AS name
      WHERE alert_id = ${alertId}
      ORDER BY kind, "appId", name, events.at DESC, seq DESC
    ) latest JOIN events USING (stream_id, seq)
    ORDER BY count DESC, latest.at DESC`;
}

/** With `endPause`, the failures that have come in the meantime are reported at once. */
export async function markReported(alertId: string, { endPause }: { endPause: boolean }): Promise<void> {
  await db().unreportedFailure.deleteMany({ where: { alertId } });
  if (endPause) await db().$executeRaw`UPDATE alert_pace SET next_at = now(), streak = 0`;
}

export async function forgetFailuresBefore(cutoff: Date): Promise<void> {
  await db().unreportedFailure.deleteMany({ where: { at: { lt: cutoff } } });
}

import type { AuditFilter } from "@/lib/core/audit/filter";
import type { Bucket, HookStats, Measure } from "@/lib/core/audit/stats";
import { db } from "@/lib/store/db";
import { tokensByTime } from "@/lib/store/usage/tokens";
import { countedAs, whereOf } from "./entries";

const nothing = { turns: 0, calls: 0, refusals: 0, failures: 0 };

/** `count` buckets of `ms` each, from the time `start`. */
export async function countByTime(
  filter: AuditFilter,
  { start, count, ms }: Record<"start" | "count" | "ms", number>,
): Promise<Bucket[]> {
  const timeOf = (place: number) => new Date(start + place * ms).toISOString();
  const rows = await db().$queryRaw<({ place: number } & Record<Exclude<Measure, "tokens">, number>)[]>`
    SELECT floor((date_part('epoch', at) * 1000 - ${start}::float8) / ${ms}::float8)::int AS place,
      count(*) FILTER (WHERE kind = 'turn')::int AS turns,
      count(*) FILTER (WHERE kind = 'call')::int AS calls,
      count(*) FILTER (WHERE kind = 'call' AND outcome = 'refused')::int AS refusals,
      count(*) FILTER (WHERE outcome = 'failed' AND ${countedAs.failures})::int AS failures
    FROM events, json_to_record(entry) AS listed (kind text, outcome text)
    WHERE ${whereOf({ ...filter, from: timeOf(0) })}
    GROUP BY 1`;
  const tokens = await tokensByTime({ ...filter, from: timeOf(0) }, ms);
  return Array.from({ length: count }, (_, index) => {
    const { place: _place, ...counts } = rows.find(({ place }) => place === index) ?? { place: index, ...nothing };
    return { from: timeOf(index), to: timeOf(index + 1), ...counts, tokens: tokens.get(index) ?? 0 };
  });
}

export function countByHook(filter: AuditFilter): Promise<HookStats[]> {
  return db().$queryRaw<HookStats[]>`
    SELECT "appId", "hookId", fires, failures, watched, coalesce(ms / nullif(fires, 0), 0) AS "meanMs" FROM (
      SELECT "appId", "hookId", sum(ms) AS ms,
        count(*) FILTER (WHERE outcome <> 'watched' AND "followsOn" IS NULL)::int AS fires,
        count(*) FILTER (WHERE outcome = 'failed')::int AS failures,
        count(*) FILTER (WHERE outcome = 'watched')::int AS watched
      FROM events,
        json_to_record(entry) AS listed ("appId" text, hooks text[], outcome text, ms float8, "followsOn" boolean),
        unnest(hooks) AS "hookId"
      WHERE ${whereOf({ ...filter, kind: "hook" })}
      GROUP BY 1, 2
    ) counted
    ORDER BY failures DESC, fires + watched DESC, 1, 2`;
}

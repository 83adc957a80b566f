import pLimit from "p-limit";
import { shared } from "@/lib/host/shared";
import { db } from "@/lib/store/db";
import { createMetrics, type Metrics } from "./metrics";

/** What one model request used. */
export interface TokenCount {
  appId: string;
  userId: string;
  model: string;
  input: number;
  output: number;
  estimated: number;
  /** The apps whose budgets it counts against. */
  chargedTo: string[];
}

interface Increment {
  metric: string;
  series: string;
  labels: object;
  value: number;
}

/**
 * What this process has counted and not yet added to the totals in the database. Counting is only a write to memory,
 * so it adds no query to a tool round.
 */
const unsaved = shared("unsaved counts", () => ({
  metrics: undefined as Metrics | undefined,
  increments: [] as Increment[],
  tokens: [] as (TokenCount & { at: string })[],
  lock: pLimit(1),
}));

/** This process's counters. Don't keep them across an `await`, since `saveCounts` replaces them. */
export function metrics(): Metrics {
  unsaved.metrics ??= createMetrics();
  return unsaved.metrics;
}

export function countTokens(count: TokenCount): void {
  unsaved.tokens.push({ ...count, at: new Date().toISOString() });
}

/** Adds all that this process has counted to the totals. If that fails, the counts are kept for the next call. */
export function saveCounts(): Promise<void> {
  return unsaved.lock(async () => {
    const { metrics: taken, increments } = unsaved;
    unsaved.metrics = undefined;
    for (const { name: metric, values } of (await taken?.registry.getMetricsAsJSON()) ?? []) {
      for (const { labels, value, ...rest } of values) {
        increments.push({ metric, series: "metricName" in rest ? String(rest.metricName) : metric, labels, value });
      }
    }
    const tokens = [...unsaved.tokens];
    if (increments.length + tokens.length === 0) return;
    await addToTotals(increments, tokens);
    increments.length = 0;
    unsaved.tokens.splice(0, tokens.length);
  });
}

/** Each table's rows are written in the order of their keys, so that two workers can't deadlock. */
async function addToTotals(increments: Increment[], tokens: typeof unsaved.tokens): Promise<void> {
  await db().$executeRaw`
    WITH used AS (
      SELECT * FROM json_to_recordset(${JSON.stringify(tokens)}::json) AS used (
        at timestamptz, "appId" text, "userId" text, model text, input bigint, output bigint, estimated bigint,
        "chargedTo" text[])
    ), by_minute AS (
      INSERT INTO token_usage AS total (minute, app_id, user_id, model, input, output, estimated)
      SELECT date_trunc('minute', at), "appId", "userId", model, sum(input), sum(output), sum(estimated)
      FROM used GROUP BY 1, 2, 3, 4 ORDER BY 1, 2, 3, 4
      ON CONFLICT (minute, app_id, user_id, model) DO UPDATE SET input = total.input + excluded.input,
        output = total.output + excluded.output, estimated = total.estimated + excluded.estimated
    ), by_day AS (
      INSERT INTO daily_tokens AS total (app_id, day, user_id, tokens)
      SELECT app_id, (at AT TIME ZONE 'UTC')::date, "userId", sum(input + output)
      FROM used, unnest("chargedTo") AS app_id GROUP BY 1, 2, 3 ORDER BY 1, 2, 3
      ON CONFLICT (app_id, day, user_id) DO UPDATE SET tokens = total.tokens + excluded.tokens
    )
    INSERT INTO metric_totals AS total (metric, series, labels, value)
    SELECT metric, series, labels, sum(value)
    FROM json_to_recordset(${JSON.stringify(increments)}::json) AS added (metric text, series text, labels jsonb, value float8)
    GROUP BY 1, 2, 3 ORDER BY 2, 3
    ON CONFLICT (series, labels) DO UPDATE SET value = total.value + excluded.value`;
}

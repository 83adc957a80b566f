import type { TokenTotal, TokenUsage } from "@/lib/core/audit/token-usage";
import { limits } from "@/lib/core/limits";
import { db } from "@/lib/store/db";
import { Prisma } from "@/lib/store/generated/client";

/** `from` is an ISO time, and `user` an id. */
export interface UsageFilter {
  from: string;
  app?: string;
  user?: string;
}

/** What has counted against an app's budget on `day`, a date in UTC: in all, and for one user. */
export async function tokensSpent(appId: string, userId: string, day: string) {
  const [spent] = await db().$queryRaw<[{ byApp: number; byUser: number }]>`
    SELECT coalesce(sum(tokens), 0)::float8 AS "byApp",
      coalesce(sum(tokens) FILTER (WHERE user_id = ${userId}), 0)::float8 AS "byUser"
    FROM daily_tokens WHERE app_id = ${appId} AND day = ${day}::date`;
  return spent;
}

export async function tokenTotals(filter: UsageFilter): Promise<TokenUsage> {
  const rows = await db().$queryRaw<({ list: keyof TokenUsage } & TokenTotal)[]>`
    SELECT list, coalesce(email, key) AS name, input, output, estimated FROM (
      SELECT CASE WHEN app_id IS NOT NULL THEN 'apps' WHEN user_id IS NOT NULL THEN 'users' ELSE 'models' END AS list,
        coalesce(app_id, user_id, model) AS key, user_id,
        sum(input)::float8 AS input, sum(output)::float8 AS output, sum(estimated)::float8 AS estimated
      FROM token_usage WHERE ${whereOf(filter)} GROUP BY GROUPING SETS (app_id, user_id, model)
    ) totals LEFT JOIN users ON users.id = user_id
    ORDER BY input + output DESC, name`;
  const usage: TokenUsage = { apps: [], users: [], models: [] };
  for (const { list, ...total } of rows) if (usage[list].length < limits.tokenTotals) usage[list].push(total);
  return usage;
}

/** The tokens in each span of `ms` since `filter.from`, by the span's number. */
export async function tokensByTime(filter: UsageFilter, ms: number): Promise<Map<number, number>> {
  const rows = await db().$queryRaw<{ place: number; tokens: number }[]>`
    SELECT floor(date_part('epoch', minute - ${filter.from}::timestamptz) * 1000 / ${ms}::float8)::int AS place,
      sum(input + output)::float8 AS tokens
    FROM token_usage WHERE ${whereOf(filter)} GROUP BY 1`;
  return new Map(rows.map(({ place, tokens }) => [place, tokens]));
}

/** Erases old token counts. The daily total of the day of `cutoff` is kept, so that no budget gets tokens back. */
export async function eraseTokensBefore(cutoff: Date): Promise<void> {
  await db().tokenUsage.deleteMany({ where: { minute: { lt: cutoff } } });
  await db().dailyTokens.deleteMany({ where: { day: { lt: new Date(cutoff.toISOString().slice(0, 10)) } } });
}

function whereOf({ from, app, user }: UsageFilter): Prisma.Sql {
  const conditions = [
    Prisma.sql`minute >= ${from}::timestamptz`,
    app && Prisma.sql`app_id = ${app}`,
    user && Prisma.sql`user_id = ${user}`,
  ];
  return Prisma.join(conditions.filter(Boolean), " AND ");
}

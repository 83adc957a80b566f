import type { FireCount } from "@/lib/core/events/types";
import type { Db } from "@/lib/store/db";
import { lockName } from "@/lib/store/locks";

interface FireCountKey {
  hookId: string;
  /** A session's id for a count kept per session, else empty. */
  scope: string;
}

/**
 * Reads hooks' fire counts and locks them until `tx` ends. Locking in a fixed order keeps two plans from deadlocking.
 */
export async function lockFireCounts(
  tx: Db,
  appId: string,
  keys: FireCountKey[],
): Promise<(FireCountKey & FireCount)[]> {
  const rows = await tx.$queryRaw<(FireCountKey & { fires: number; lastFiredAt: Date | null })[]>`
    INSERT INTO hook_tallies (app_id, hook_id, scope)
    SELECT DISTINCT ${appId}, hook_id, scope
    FROM unnest(${keys.map((key) => key.hookId)}::text[], ${keys.map((key) => key.scope)}::text[]) AS wanted (hook_id, scope)
    ORDER BY hook_id, scope
    ON CONFLICT (app_id, hook_id, scope) DO UPDATE SET fires = hook_tallies.fires
    RETURNING hook_id AS "hookId", scope, fires, last_fired_at AS "lastFiredAt"`;
  return rows.map((row) => ({ ...row, lastFiredAt: row.lastFiredAt?.getTime() ?? null }));
}

export async function countFires(tx: Db, appId: string, keys: FireCountKey[], at: number): Promise<void> {
  if (keys.length === 0) return;
  await tx.hookTally.updateMany({
    where: { appId, OR: keys },
    data: { fires: { increment: 1 }, lastFiredAt: new Date(at) },
  });
}

/** Counts a call against each limit. If one is full it counts nothing, and gives that one. */
export async function countAgainstRates<Limit extends { key: string; perMinute: number }>(
  tx: Db,
  appId: string,
  limits: Limit[],
): Promise<Limit | undefined> {
  await lockName(tx, `rates of ${appId}`);
  await tx.rateMark.deleteMany({ where: { appId, at: { lte: new Date(Date.now() - 60_000) } } });
  for (const limit of limits) {
    if ((await tx.rateMark.count({ where: { appId, key: limit.key } })) >= limit.perMinute) return limit;
  }
  await tx.rateMark.createMany({ data: limits.map(({ key }) => ({ appId, key })) });
  return undefined;
}

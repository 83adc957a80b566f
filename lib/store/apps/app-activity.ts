import { db } from "@/lib/store/db";

/** A text that changes whenever an event is added to the app's history, or a chat or a run is taken out of it. */
export async function historyMarkOf(appId: string): Promise<string> {
  const [{ mark }] = await db().$queryRaw<[{ mark: string }]>`
    SELECT concat(count(*), ' ', sum(seq), ' ', sum(hashtext(id))) AS mark FROM streams WHERE id IN (
      SELECT id FROM sessions WHERE app_id = ${appId} AND deleted_at IS NULL
      UNION ALL SELECT id FROM runs WHERE app_id = ${appId})`;
  return mark;
}

/** The apps whose chats were active most recently. */
export function latestActiveApps(count: number): Promise<{ appId: string; appName: string }[]> {
  return db().$queryRaw`
    SELECT a.id AS "appId", a.name AS "appName" FROM apps a
    JOIN (SELECT app_id, max(active_at) AS at FROM sessions WHERE deleted_at IS NULL GROUP BY app_id) s ON s.app_id = a.id
    WHERE a.deleted_at IS NULL ORDER BY s.at DESC LIMIT ${count}`;
}

import Cursor from "pg-cursor";
import type { StoredEvent } from "@/lib/core/events/types";
import { readJsonText } from "@/lib/core/json";
import { db, pool } from "@/lib/store/db";

interface Row {
  streamId: string;
  agentId: string | null;
  workdir: string | null;
  /** The email address. */
  user: string | null;
  seq: number;
  type: string;
  at: string;
  json: string;
}

const historySql = `
  SELECT s.id AS "streamId", s.agent_id AS "agentId", s.workdir, s.user, e.seq, e.type, e.data::text AS json,
    to_char(e.at AT TIME ZONE 'UTC', 'YYYY-MM-DD"T"HH24:MI:SS.MS"Z"') AS at
  FROM (
      SELECT id, agent_id, workdir, (SELECT email FROM users WHERE id = user_id) AS "user", active_at
      FROM sessions WHERE app_id = $1 AND deleted_at IS NULL
      UNION ALL SELECT id, NULL, (SELECT workdir FROM sessions WHERE id = runs.session_id),
        (SELECT email FROM users WHERE id = user_id), created_at
      FROM runs WHERE app_id = $1
      ORDER BY active_at DESC, id
    ) s,
    LATERAL (SELECT * FROM events WHERE stream_id = s.id ORDER BY seq) e
  ORDER BY s.active_at DESC, s.id, e.seq`;

/** Parsing a batch holds up the server's other work, so it is small. */
const batchSize = 200;

/** The events of an app's chats and runs, a batch at a time: stream by stream, the latest stream first. */
export async function* historyOf(appId: string) {
  const client = await pool().connect();
  const cursor = client.query(new Cursor<Row>(historySql, [appId]));
  let next = cursor.read(batchSize);
  try {
    for (let rows = await next; rows.length > 0; rows = await next) {
      // Postgres reads the next batch while the caller works on this one. A failure is thrown when that is awaited.
      next = cursor.read(batchSize);
      next.catch(() => {});
      yield rows.map(({ streamId, agentId, workdir, user, seq, type, at, json }) => {
        const event = { seq, type, at, data: readJsonText(json) } as StoredEvent;
        return { streamId, agentId, workdir, user, event, size: json.length };
      });
    }
  } finally {
    await next.catch(() => {});
    await cursor.close().finally(() => client.release());
  }
}

/** The app of a chat or a run, with what `historyOf` gives about that stream. Nothing if it is deleted or in no app. */
export async function streamOfApp(streamId: string) {
  const [stream] = await db().$queryRaw<({ appId: string } & Pick<Row, "agentId" | "workdir" | "user">)[]>`
    SELECT app_id AS "appId", agent_id AS "agentId", workdir, (SELECT email FROM users WHERE id = user_id) AS "user"
    FROM sessions WHERE id = ${streamId} AND deleted_at IS NULL
    UNION ALL SELECT app_id, NULL, (SELECT workdir FROM sessions WHERE id = runs.session_id),
      (SELECT email FROM users WHERE id = user_id)
    FROM runs WHERE id = ${streamId} AND app_id IS NOT NULL`;
  return stream;
}

import Cursor from "pg-cursor";
import type { StoredEvent } from "@/lib/core/events/types";
import { readJsonText } from "@/lib/core/json";
import { pool } from "@/lib/store/db";

interface Row {
  streamId: string;
  agentId: string | null;
  workdir: string | null;
  /** The email address. */
  user: string | null;
  seq: number;
  type: string;
  at: Date;
  json: string;
}

const historySql = `
  SELECT s.id AS "streamId", s.agent_id AS "agentId", s.workdir, s.user, e.seq, e.type, e.at, e.data::text AS json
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

/** The events of an app's chats and runs, a batch at a time: stream by stream, the latest stream first. */
export async function* historyOf(appId: string) {
  const client = await pool().connect();
  const cursor = client.query(new Cursor<Row>(historySql, [appId]));
  try {
    for (let rows = await cursor.read(500); rows.length > 0; rows = await cursor.read(500)) {
      yield rows.map(({ seq, type, at, json, ...stream }) => {
        const event = { seq, type, at: at.toISOString(), data: readJsonText(json) } as StoredEvent;
        return { ...stream, event, size: json.length };
      });
    }
  } finally {
    await cursor.close().finally(() => client.release());
  }
}

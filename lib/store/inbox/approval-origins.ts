import type { ApprovalOrigin } from "@/lib/core/events/pending-approval";
import { type JsonObject, readJsonText } from "@/lib/core/json";
import type { Db } from "@/lib/store/db";

/**
 * The origins and arguments of these approvals, by id, as `readerId` sees them. One that has just been answered is left
 * out. The arguments come from the log, since the approval's own row holds a big integer as text.
 */
export async function readApprovalOrigins(
  db: Db,
  ids: string[],
  readerId: string,
): Promise<Map<string, ApprovalOrigin & { params: JsonObject }>> {
  const rows = await db.$queryRaw<(ApprovalOrigin & { id: string; params: string })[]>`
    SELECT a.id, p.id AS "appId", p.name AS "appName", s.id AS "sessionId", s.name AS "sessionName", s.client,
      (SELECT u.email FROM users u WHERE u.id = a.user_id AND u.id <> ${readerId}) AS "onBehalfOf",
      json_build_object('streamId', a.stream_id, 'seq', request.seq) AS entry,
      request.data -> 'by' AS "by", coalesce(request.data -> 'params', a.params)::text AS params,
      (SELECT e.data ->> 'agentId' FROM events e
        WHERE e.stream_id = a.stream_id AND e.type IN ('turn.started', 'client.asked')
        ORDER BY e.seq DESC LIMIT 1) AS "agentId",
      (SELECT json_build_object('id', r.id, 'name', r.name) FROM runs r WHERE r.id = a.stream_id) AS run
    FROM approvals a LEFT JOIN sessions s ON s.id = a.session_id LEFT JOIN apps p ON p.id = s.app_id
    LEFT JOIN LATERAL (
      SELECT e.seq, e.data FROM events e
      WHERE e.stream_id = a.stream_id AND e.type = 'approval.requested' AND e.data ->> 'approvalId' = a.id
      ORDER BY e.seq DESC LIMIT 1
    ) request ON true
    WHERE a.id = ANY(${ids})`;
  return new Map(
    rows.map(({ id, params, ...origin }) => [id, { ...origin, params: readJsonText<JsonObject>(params) }]),
  );
}

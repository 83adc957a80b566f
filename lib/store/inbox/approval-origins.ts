import type { ApprovalOrigin } from "@/lib/core/events/pending-approval";
import type { Db } from "@/lib/store/db";

/** The origins of these approvals, by id, as `readerId` sees them. One that has just been answered is left out. */
export async function readApprovalOrigins(
  db: Db,
  ids: string[],
  readerId: string,
): Promise<Map<string, ApprovalOrigin>> {
  const rows = await db.$queryRaw<(ApprovalOrigin & { id: string })[]>`
    SELECT a.id, p.id AS "appId", p.name AS "appName", s.id AS "sessionId", s.name AS "sessionName", s.client,
      (SELECT u.email FROM users u WHERE u.id = a.user_id AND u.id <> ${readerId}) AS "onBehalfOf",
      (SELECT e.data -> 'by' FROM events e
        WHERE e.stream_id = a.stream_id AND e.type = 'approval.requested' AND e.data ->> 'approvalId' = a.id
        ORDER BY e.seq DESC LIMIT 1) AS "by",
      (SELECT e.data ->> 'agentId' FROM events e
        WHERE e.stream_id = a.stream_id AND e.type IN ('turn.started', 'client.asked')
        ORDER BY e.seq DESC LIMIT 1) AS "agentId",
      (SELECT json_build_object('id', r.id, 'name', r.name) FROM runs r WHERE r.id = a.stream_id) AS run
    FROM approvals a LEFT JOIN sessions s ON s.id = a.session_id LEFT JOIN apps p ON p.id = s.app_id
    WHERE a.id = ANY(${ids})`;
  return new Map(rows.map(({ id, ...origin }) => [id, origin]));
}

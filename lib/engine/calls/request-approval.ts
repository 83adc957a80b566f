import type { EventData } from "@/lib/core/events/types";
import { newId } from "@/lib/core/ids";
import type { Context } from "@/lib/engine/context/context";
import { announceApproval, approversColumn } from "@/lib/store/inbox/approvers";
import { jsonColumn } from "@/lib/store/json-column";
import { storedDataOf, wake } from "@/lib/store/log/streams";

type Request = Omit<EventData["approval.requested"], "approvalId" | "expiresAt">;

/** Puts a request in the inbox of its approvers for `seconds`. The stream is woken by an answer, or when it expires. */
export async function requestApproval(request: Request, seconds: number, { log, session }: Context): Promise<void> {
  const id = newId("appr");
  const expiresAt = new Date(Date.now() + seconds * 1000);
  // The arguments are redacted already, but a pipeline's message can put a secret together from its parts.
  const asked = { ...request, reason: log.redaction.redactor?.redact(request.reason) ?? request.reason };
  const data = { ...asked, approvalId: id, expiresAt: expiresAt.toISOString() };
  const event = { type: "approval.requested", data } as const;
  const { callId, tool, params, reason, approvers } = storedDataOf(event);
  await log.atomically(async (tx) => {
    const approval = await tx.approval.create({
      data: {
        ...{ id, streamId: log.id, sessionId: session.id, userId: session.userId, callId, tool, reason, expiresAt },
        params: jsonColumn(params),
        approvers: approversColumn(approvers),
      },
    });
    // A second late, in case the database's clock is ahead of a worker's.
    await wake(tx, log.id, { at: new Date(expiresAt.getTime() + 1000) });
    await announceApproval(tx, approval, { isNew: true });
    log.add(event);
  });
}

/** How long a request about a tool call waits for an answer. */
export function approvalSecondsOf(app: Context["app"]): number {
  return app.tools.capabilities?.approval_timeout ?? 300;
}

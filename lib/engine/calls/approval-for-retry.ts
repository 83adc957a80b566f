import { isDeepStrictEqual } from "node:util";
import { refusal } from "@/lib/core/decision/checks";
import type { Ask, Refusal } from "@/lib/core/decision/types";
import { type Approvers, approversInWords } from "@/lib/core/spec/approvers";
import type { Context } from "@/lib/engine/context/context";
import { settings } from "@/lib/host/settings";
import type { StreamLog } from "@/lib/store/log/stream-log";
import { storedDataOf } from "@/lib/store/log/streams";
import { type AdmittedCall, headerOf } from "./call";
import { closeApproval } from "./close-approval";
import { approvalSecondsOf, requestApproval } from "./request-approval";

/**
 * Approval in the inbox, for a tool that an outside agent runs itself. That agent can't wait for an answer, so the call
 * is refused and the request stays open. Its answer then decides the next call with the same tool and arguments.
 */
export async function seekApprovalForRetry(
  call: AdmittedCall,
  ask: Ask,
  context: Context,
): Promise<Refusal | undefined> {
  const { app, log } = context;
  await log.catchUp();
  await closeApprovalsForRetry(log, "expired");

  const header = { ...headerOf(call), params: call.params };
  const { params } = storedDataOf({ type: "call.started", data: header });
  const groups = ask.approvers.length > 0 ? ask.approvers : [undefined];
  const found = groups.map((approvers) => ({
    approvers,
    existing: [...log.state.client.approvalsForRetry.values()].find(
      ({ request, usedBy = call.id }) =>
        usedBy === call.id &&
        isDeepStrictEqual([request.tool, request.params, request.approvers], [call.tool.id, params, approvers]),
    ),
  }));
  const denied = found.find(({ existing }) => existing?.answer?.decision === "deny")?.existing?.answer;
  const unanswered = found.filter(({ existing }) => !existing?.answer);

  // Nothing is awaited between finding an answer and using it, so two calls at once can't share one.
  if (denied || unanswered.length === 0) {
    for (const { existing } of found) {
      if (!existing?.answer || existing.usedBy) continue;
      log.add({ type: "approval.used", data: { approvalId: existing.request.approvalId, callId: call.id } });
    }
    return denied && refusal("approval", `An approver denied this call${denied.reason ? `: ${denied.reason}` : "."}`);
  }
  for (const { approvers, existing } of unanswered) {
    if (existing) continue;
    await requestApproval(
      { ...header, reason: ask.reason, approvers, forRetry: true },
      approvalSecondsOf(app),
      context,
    );
  }
  return refusal("approval", stillWaiting(ask.reason, unanswered));
}

/** Closes unanswered requests: with "expired" only those past their time, and with "withdrawn" all of them. */
export async function closeApprovalsForRetry(log: StreamLog, decision: "expired" | "withdrawn"): Promise<void> {
  for (const { request, answer } of log.state.client.approvalsForRetry.values()) {
    const isDue = decision === "withdrawn" || Date.parse(request.expiresAt) <= Date.now();
    if (!answer && isDue) await closeApproval(request, decision, log);
  }
}

function stillWaiting(reason: string, unanswered: { approvers?: Approvers }[]): string {
  const who = unanswered
    .map(({ approvers }) => (approvers ? approversInWords(approvers) : "the user"))
    .join(", and by ");
  return (
    `${reason}\nThis call needs approval by ${who}. The request is waiting at ${settings().publicUrl}/inbox\n` +
    "Once it is approved, make the same call again, with exactly the same arguments."
  );
}

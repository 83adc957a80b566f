import { approvalStepTool } from "@/lib/core/events/pending-approval";
import { callIdOf } from "@/lib/core/events/run-state";
import { failsWithChild, type StepNode, withAncestors } from "@/lib/core/events/run-tree";
import type { EventData } from "@/lib/core/events/types";
import { approversInWords } from "@/lib/core/spec/approvers";
import { closeApproval } from "@/lib/engine/calls/close-approval";
import { requestApproval } from "@/lib/engine/calls/request-approval";
import { suspended } from "@/lib/engine/context/context";
import { db } from "@/lib/store/db";
import { findApprovers } from "@/lib/store/inbox/approvers";
import { filledText } from "./fill-in";
import { failed, type Runner, type StepEnding, type StepProgress } from "./runner";

const defaultSeconds = 86_400;

/** Puts the step's message in its approvers' inbox, or reads their answer. */
export async function askForApproval(node: StepNode, runner: Runner): Promise<StepProgress> {
  const { run, log } = runner;
  const callId = callIdOf(node);
  const approval = () => log.state.ledger.call(callId).approval;
  // No answer is needed if the step has been stopped, or if its group will fail whatever the answer is.
  const isPointless = run.isStopped(node) || withAncestors(node).some(failsWithChild);

  if (!approval()) {
    if (isPointless) return { status: "cancelled" };
    const { message: template, approvers, timeout = defaultSeconds } = node.written;
    const message = filledText(template, node, run);
    if (approvers && (await findApprovers(db(), approvers)).length === 0) {
      return failed(`No user has the address ${approversInWords(approvers)}. Fix \`approvers\`, or invite them.`);
    }
    const by = { type: "step", stepId: node.state.path } as const;
    const request = { callId, tool: approvalStepTool, by, params: { message }, reason: message, approvers };
    await requestApproval(request, timeout, runner.contextFor(node));
  }

  const pending = approval();
  if (pending && !pending.answer) {
    if (isPointless) await closeApproval(pending.request, "withdrawn", log);
    else if (Date.parse(pending.request.expiresAt) <= Date.now()) await closeApproval(pending.request, "expired", log);
  }
  const answer = approval()?.answer;
  return answer ? endingOf(answer) : suspended;
}

async function endingOf({ decision, reason = "", userId }: EventData["approval.decided"]): Promise<StepEnding> {
  if (decision === "withdrawn") return { status: "cancelled" };
  if (decision === "expired") return failed("No one approved it in time.");
  const { email: by } = await db().user.findUniqueOrThrow({ where: { id: userId }, select: { email: true } });
  if (decision === "deny") return failed(`It was denied by ${by}${reason ? `: ${reason}` : "."}`);
  return { status: "succeeded", output: { approved: true, by, reason } };
}

"use client";

import { ApprovalCard } from "@/components/inbox/approval-card";
import { AttachmentView } from "@/components/inbox/attachment-view";
import { useApproval } from "@/components/inbox/queries";
import { Message } from "@/components/ui/code";
import { CopyButton } from "@/components/ui/copy-button";
import { Detail } from "@/components/ui/detail";
import { JsonTree } from "@/components/ui/json-tree";
import { Link } from "@/components/ui/link";
import { Notice } from "@/components/ui/notice";
import { attachmentIn } from "@/lib/core/attachment";
import type { StepStatus, StepView } from "@/lib/core/events/run-view";
import { isChatId } from "@/lib/core/ids";
import { type Json, type JsonObject, jsonText, valueAt } from "@/lib/core/json";
import { type Approvers, approversInWords } from "@/lib/core/spec/approvers";
import type { PipelineStep } from "@/lib/core/spec/pipeline/pipeline";
import { useNow } from "./use-now";

const remarks: Partial<Record<StepStatus, string>> = {
  queued: "It hasn't started yet.",
  skipped: "It didn't run, because the run stopped before it.",
  cancelled: "The run was cancelled at this step.",
};

/** `written` is the step as the pipeline has it, before anything is filled in. */
export function StepDetails({ step, written }: { step: StepView; written: PipelineStep | undefined }) {
  const { status, input, output, error, notes, waitingFor, approvalId, retryAt } = step;
  const attachment = attachmentIn(output);
  const chatId = [valueAt(output, ["agentId"]), valueAt(output, ["id"])].find(isChatId);
  const { args = {}, template, message, if: condition } = written ?? {};
  const asWritten: JsonObject = template !== undefined ? { template } : message !== undefined ? { message } : args;
  const isGroup = step.kind === "forEach" || step.kind === "parallel";
  const remark = step.skipped === "condition" ? `It was skipped, because \`${condition}\` was false.` : remarks[status];

  return (
    <div className="flex flex-col gap-3 empty:hidden">
      {remark && (
        <p className="wrap-anywhere text-muted">
          <Message text={remark} />
        </p>
      )}
      {step.kept && <p className="text-muted">It didn't run again. This is its output from the earlier run.</p>}
      {waitingFor === "agent" && <Notice>Waiting for the agent's reply.</Notice>}
      {error && status !== "cancelled" && (
        <Notice
          tone={status === "failed" ? "danger" : "warning"}
          title={
            retryAt && (
              <>
                Attempt {step.attempts} failed. The next starts <Countdown to={retryAt} />.
              </>
            )
          }
        >
          {error}
        </Notice>
      )}
      {approvalId && <Approval id={approvalId} approvers={step.approvers} />}
      {attachment && <AttachmentView attachment={attachment} />}
      {!approvalId && !isGroup && <Value title={input ? "Input" : "As written"} value={input ?? asWritten} />}
      {output !== null && !isGroup && <Value title="Output" value={output} />}
      {notes.length > 0 && <Value title="From hooks and rules" value={notes} />}
      {chatId && (
        <Link href={`/sessions/${chatId}`} className="link self-start text-xs">
          Open the agent's chat
        </Link>
      )}
    </div>
  );
}

function Countdown({ to }: { to: string }) {
  const seconds = Math.ceil((Date.parse(to) - useNow(true)) / 1000);
  return (
    <time role="timer" dateTime={to} className="tabular-nums" suppressHydrationWarning>
      {seconds > 0 ? `in ${seconds} s` : "now"}
    </time>
  );
}

export function Value({ title, value }: { title: string; value: Json }) {
  const copy = <CopyButton label={`Copy: ${title}`} text={jsonText(value, 2)} className="-my-1 size-6" />;
  return (
    <Detail title={title} action={copy}>
      <JsonTree value={value} />
    </Detail>
  );
}

function Approval({ id, approvers }: { id: string; approvers: Approvers | null }) {
  const approval = useApproval(id);
  if (approval) return <ApprovalCard approval={approval} origin={approval} />;
  if (approvers) return <Notice tone="warning">{`This step is waiting for ${approversInWords(approvers)}.`}</Notice>;
  return (
    <Notice tone="warning">
      This step is waiting for approval in the{" "}
      <Link href="/inbox" className="link">
        inbox
      </Link>
      .
    </Notice>
  );
}

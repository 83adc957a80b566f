"use client";

import Link from "next/link";
import { ApprovalCard } from "@/components/inbox/approval-card";
import { AttachmentView } from "@/components/inbox/attachment-view";
import { useApproval } from "@/components/inbox/queries";
import { CopyButton } from "@/components/ui/copy-button";
import { Detail } from "@/components/ui/detail";
import { JsonTree } from "@/components/ui/json-tree";
import { Notice } from "@/components/ui/notice";
import { attachmentIn } from "@/lib/core/attachment";
import type { StepStatus, StepView } from "@/lib/core/events/run-state";
import { type Json, type JsonObject, jsonText, valueAt } from "@/lib/core/json";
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
  const asWritten: JsonObject =
    written?.template === undefined ? (written?.args ?? {}) : { template: written.template };

  return (
    <div className="flex flex-col gap-3">
      {remarks[status] && <p className="text-muted">{remarks[status]}</p>}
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
      {approvalId && <Approval id={approvalId} />}
      {attachment && <AttachmentView attachment={attachment} />}
      {!approvalId && <Value title={input ? "Input" : "As written"} value={input ?? asWritten} />}
      {output !== null && <Value title="Output" value={output} />}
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

function isChatId(value: Json | undefined): value is string {
  return typeof value === "string" && /^ses_\w+$/.test(value);
}

function Value({ title, value }: { title: string; value: Json }) {
  const copy = <CopyButton label={`Copy: ${title}`} text={jsonText(value, 2)} className="-my-1 size-6" />;
  return (
    <Detail title={title} action={copy}>
      <JsonTree value={value} />
    </Detail>
  );
}

function Approval({ id }: { id: string }) {
  const approval = useApproval(id);
  if (approval) return <ApprovalCard approval={approval} origin={approval} />;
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

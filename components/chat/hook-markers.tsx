"use client";

import { TriangleAlert } from "lucide-react";
import { useState } from "react";
import { ApprovalCard } from "@/components/inbox/approval-card";
import { useApproval } from "@/components/inbox/queries";
import { cn } from "@/components/ui/cn";
import { NodeIcon } from "@/components/ui/node-kind";
import { Notice } from "@/components/ui/notice";
import { type Status, StatusIcon } from "@/components/ui/status-badge";
import type { HookMoment, HookRun, StepRun, TranscriptCall } from "@/lib/core/events/transcript-items";
import type { PreviewEvent } from "@/lib/core/events/transcript-preview";
import type { EventData } from "@/lib/core/events/types";
import { describeStep } from "@/lib/core/events/words";
import { approversInWords } from "@/lib/core/spec/approvers";
import { excerpt } from "@/lib/core/text";
import { Clipped } from "./clipped";
import { SubAgents } from "./sub-agents";
import { stepStatus, Trace } from "./trace";

const maxMarkers = 6;
const marker =
  "flex min-h-6 max-w-full items-center gap-1.5 rounded text-left text-muted text-xs transition-colors hover:text-ink";

/** A failure under `on_error: ignore` is shown only in the trace. */
const shownFailureOf = ({ outcome }: StepRun) =>
  outcome?.failure?.onError === "ignore" ? undefined : outcome?.failure;

/** One line for each hook that fired, with its warnings and any approval that it waits for. */
export function HookMarkers({ moment, onOpen }: { moment: HookMoment; onOpen(): void }) {
  const shown = moment.hooks.filter(
    ({ steps }, index) =>
      index < maxMarkers || steps.some((run) => shownFailureOf(run) || run.call?.status === "waiting"),
  );
  return (
    <>
      {shown.map((hook) => (
        <Marker key={hook.hookId} hook={hook} event={moment.event} onOpen={onOpen} />
      ))}
      {shown.length < moment.hooks.length && (
        <button type="button" className={marker} onClick={onOpen}>
          <NodeIcon kind="hook" className="size-3.5" /> {moment.hooks.length - shown.length} more fired
        </button>
      )}
    </>
  );
}

function Marker({ hook: { hookId, steps }, event, onOpen }: { hook: HookRun; event: string; onOpen(): void }) {
  const statuses = steps.map(stepStatus);
  const status = (["waiting", "failed", "running", "queued", "succeeded"] satisfies Status[]).find((one) =>
    statuses.includes(one),
  );
  const ignored = status === "failed" && !steps.some(shownFailureOf);
  return (
    <div>
      <button type="button" className={marker} onClick={onOpen} title={`On ${event}. Open the trace.`}>
        <NodeIcon kind="hook" className="size-3.5" />
        <span className="max-w-56 shrink-0 truncate font-mono text-hook">{hookId}</span>
        <span className="truncate">{steps.map(({ step }) => describeStep(step)).join(", then ")}</span>
        <StatusIcon status={status ?? "skipped"} className={cn("size-3", ignored && "text-muted")} />
      </button>
      {steps.map((run) => {
        const failure = shownFailureOf(run);
        return (
          <div key={run.id} className="pb-1 pl-5 empty:hidden">
            {failure && (
              <p role="status" className="wrap-anywhere flex gap-1.5 text-warning text-xs leading-5">
                <TriangleAlert className="mt-0.75 size-3.5" /> {excerpt(failure.message, 500)}
              </p>
            )}
            {run.call && <SubAgents call={run.call} />}
            {run.call && <CallApproval call={run.call} />}
            {run.call?.moments.map((moment) => (
              <HookMarkers key={moment.seq} moment={moment} onOpen={onOpen} />
            ))}
          </div>
        );
      })}
    </div>
  );
}

/** The hooks on an event that has no call, such as `turn_start`. */
export function TurnHooks({ moment, sources }: { moment: HookMoment; sources: PreviewEvent[] }) {
  const [open, setOpen] = useState(false);
  const toggle = () => setOpen(!open);
  return (
    <div className="-my-1 min-w-0">
      <HookMarkers moment={moment} onOpen={toggle} />
      {moment.hooks.length === 0 && (
        <button type="button" aria-expanded={open} className={marker} onClick={toggle}>
          <NodeIcon kind="hook" className="size-3.5 text-line-strong" /> No hook fired on {moment.event}
        </button>
      )}
      {open && (
        <div className="card my-1 space-y-3 p-3">
          <Clipped sources={sources} />
          <Trace moment={moment} />
        </div>
      )}
    </div>
  );
}

export function CallApproval({ call: { status, approval } }: { call: TranscriptCall }) {
  if (status !== "waiting" || !approval) return null;
  return <RequestedApproval key={approval.request.approvalId} request={approval.request} />;
}

function RequestedApproval({ request }: { request: EventData["approval.requested"] }) {
  const answerable = useApproval(request.approvalId);
  if (request.approvers && !answerable) {
    return (
      <Notice tone="warning" title={`Waiting for ${approversInWords(request.approvers)} to approve`}>
        <p className="whitespace-pre-line">{request.reason}</p>
      </Notice>
    );
  }
  return <ApprovalCard approval={{ ...request, id: request.approvalId }} origin={answerable} />;
}

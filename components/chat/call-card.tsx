"use client";

import { ChevronRight } from "lucide-react";
import { useState } from "react";
import { effectsFor, RuleButtons } from "@/components/rules/rule-buttons";
import { Badge } from "@/components/ui/badge";
import { cn } from "@/components/ui/cn";
import { Message } from "@/components/ui/code";
import { formatMs } from "@/components/ui/format-ms";
import { scrollsByKeyboard } from "@/components/ui/scrolls-by-keyboard";
import { StatusIcon } from "@/components/ui/status-badge";
import { firesHooks } from "@/lib/core/decision/checks";
import { parseArguments } from "@/lib/core/events/moments";
import type { TranscriptCall } from "@/lib/core/events/transcript-items";
import type { PreviewEvent } from "@/lib/core/events/transcript-preview";
import { wasStopped } from "@/lib/core/events/was-stopped";
import { bareReason, refusalLabels, subjectOf } from "@/lib/core/events/words";
import { CallDetails } from "./call-details";
import { useChatContext } from "./chat-context";
import { Clipped } from "./clipped";
import { CallApproval, HookMarkers } from "./hook-markers";
import { PipelineLink } from "./pipeline-link";
import { SubAgents } from "./sub-agents";
import { Terminal, terminalOf } from "./terminal";
import { Trace, TracedReading } from "./trace";
import { RuleNotices } from "./transcript-notices";

export function CallCard({ call, sources }: { call: TranscriptCall; sources: PreviewEvent[] }) {
  const [open, setOpen] = useState(false);
  const { tool, by, status, params, asked, outcome, refusal, moments, rules } = call;
  const terminal = terminalOf(call);
  const error = terminal?.exitCode ? null : outcome?.result.error;
  const { sessionId } = useChatContext();
  const seq = sources.findLast(({ data }) => "callId" in data && data.callId === call.id)?.seq;
  const effects = effectsFor({ wasStopped: wasStopped(call.id, sources) });

  return (
    <article aria-label={`Call to ${tool}`} className="flex min-w-0 flex-col gap-1">
      <div className="card divide-y overflow-hidden shadow-xs">
        <button
          type="button"
          aria-expanded={open}
          onClick={() => setOpen(!open)}
          className="flex h-9 w-full items-center gap-2 px-3 text-left text-xs transition-colors hover:bg-hover/60 focus-visible:-outline-offset-2"
        >
          <StatusIcon status={status} />
          <span className="max-w-1/2 shrink-0 truncate font-medium font-mono">{tool}</span>
          {by.type !== "agent" && (
            <Badge tone="hook">{by.type === "hook" ? by.hookId : by.type === "channel" ? by.provider : "Set-up"}</Badge>
          )}
          <span className="flex-1 truncate font-mono text-muted">
            {!terminal && subjectOf(params ?? parseArguments(asked ?? ""))}
          </span>
          {call.approval?.answer?.decision === "approve" && <Badge tone="success">Approved</Badge>}
          {outcome && <span className="whitespace-nowrap text-muted tabular-nums">{formatMs(outcome.ms)}</span>}
          <ChevronRight className={cn("size-3.5 text-muted transition-transform", open && "rotate-90")} />
        </button>
        {terminal && <Terminal {...terminal} tall={open} />}
        {(refusal || error) && (
          <p
            ref={scrollsByKeyboard}
            className={cn(
              "wrap-anywhere max-h-40 overflow-y-auto px-3 py-2 text-xs leading-5",
              status !== "cancelled" && "bg-danger/5",
            )}
          >
            {refusal && (
              <span className="font-medium text-danger">
                {refusalLabels[refusal.refuser]}
                {refusal.source && <span className="font-mono"> {refusal.source}</span>}.{" "}
              </span>
            )}
            {refusal ? <Message text={bareReason(refusal.reason)} /> : error}
          </p>
        )}
        <PipelineLink call={call} />
        {open && (
          <div className="space-y-4 p-3">
            {seq !== undefined && firesHooks(call) && (
              <RuleButtons entry={{ streamId: sessionId, seq }} effects={effects} />
            )}
            <Clipped sources={sources} />
            <CallDetails call={call} />
            {moments[0] && <TracedReading moment={moments[0]} />}
            {moments.map((moment) => (
              <Trace key={moment.seq} moment={moment} />
            ))}
            {moments.length === 0 && <p className="text-muted text-xs">No hook is on this call's events.</p>}
          </div>
        )}
      </div>
      <div className="pl-3.5 empty:hidden">
        <SubAgents call={call} />
        {moments.map((moment) => (
          <HookMarkers key={moment.seq} moment={moment} onOpen={() => setOpen(true)} />
        ))}
        <RuleNotices rules={rules.filter(({ ruleId }) => ruleId !== refusal?.source)} />
      </div>
      <CallApproval call={call} />
    </article>
  );
}

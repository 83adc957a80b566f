"use client";

import { hookLink } from "@/components/audit/address";
import { Loaded } from "@/components/data/loaded";
import { useJson } from "@/components/data/use-json";
import { Badge } from "@/components/ui/badge";
import { cn } from "@/components/ui/cn";
import { Message } from "@/components/ui/code";
import { Detail } from "@/components/ui/detail";
import { Disclosure } from "@/components/ui/disclosure";
import { formatMs } from "@/components/ui/format-ms";
import { JsonTree } from "@/components/ui/json-tree";
import { Link } from "@/components/ui/link";
import { LongText } from "@/components/ui/long-text";
import { NodeIcon } from "@/components/ui/node-kind";
import { Skeleton } from "@/components/ui/skeleton";
import { type Status, StatusIcon } from "@/components/ui/status-badge";
import type { TraceEntry } from "@/lib/core/events/trace";
import type { HookMoment, HookRun, StepRun } from "@/lib/core/events/transcript-items";
import { describeStep } from "@/lib/core/events/words";
import type { Json } from "@/lib/core/json";
import type { CallReading } from "@/lib/core/meaning/describe";
import { CallReadingList, readingTitle } from "./call-reading";
import { useChatContext } from "./chat-context";
import { sessionPath } from "./queries";

type Skipped = TraceEntry & { type: "skipped" };

const maxMisses = 3;

export function stepStatus({ outcome, call, isUnreached }: StepRun): Status {
  if (outcome?.deliveryId) return "queued";
  if (outcome) return outcome.failure ? "failed" : "succeeded";
  if (isUnreached) return "skipped";
  return call?.status === "waiting" ? "waiting" : "running";
}

function useTrace(seq: number) {
  const { sessionId } = useChatContext();
  return useJson<{ hooks: TraceEntry[]; reading?: CallReading }>(
    ["session-trace"],
    `${sessionPath(sessionId)}/events/${seq}/trace`,
    { staleTime: Number.POSITIVE_INFINITY },
  );
}

/** Shows what Sluice worked out that a call does. A failure to load it is shown by the event's `Trace`. */
export function TracedReading({ moment }: { moment: HookMoment }) {
  const reading = useTrace(moment.seq).data?.reading;
  if (!reading) return null;
  return (
    <Detail title={readingTitle}>
      <CallReadingList reading={reading} />
    </Detail>
  );
}

/** Every hook on one event: why each fired or was skipped, and what those that fired did. */
export function Trace({ moment: { seq, event, hooks } }: { moment: HookMoment }) {
  const query = useTrace(seq);
  const reasons = new Map(query.data?.hooks.map(({ hookId, reason }) => [hookId, reason]));
  return (
    <section aria-label={`Hooks on ${event}`} className="space-y-1.5 text-xs">
      <h3 className="flex items-center gap-1.5 font-medium text-muted">
        Hooks on
        <Badge tone="event" className="font-mono">
          <NodeIcon kind="event" /> {event}
        </Badge>
      </h3>
      {hooks.map((hook) => (
        <Fired key={hook.hookId} hook={hook} reason={reasons.get(hook.hookId)} />
      ))}
      <Loaded query={query} skeleton={<Skeleton className="w-1/3" />}>
        {(trace) => <SkippedHooks skipped={trace.hooks.filter((entry) => entry.type === "skipped")} />}
      </Loaded>
    </section>
  );
}

function Fired({ hook: { hookId, steps, warnings }, reason }: { hook: HookRun; reason?: string }) {
  return (
    <div className="space-y-1.5 rounded-md border px-2.5 py-2">
      <p className="flex items-center gap-1.5 font-mono text-hook">
        <NodeIcon kind="hook" className="size-3.5" /> <HookLink hookId={hookId} className="truncate" />
      </p>
      {reason && (
        <p className="wrap-anywhere text-muted">
          Fired: <Message text={reason} />
        </p>
      )}
      {[...new Set(warnings)].map((warning) => (
        <p key={warning} className="wrap-anywhere text-warning">
          {warning}
        </p>
      ))}
      {steps.map((run) => (
        <Step key={run.id} run={run} />
      ))}
    </div>
  );
}

function HookLink({ hookId, className }: { hookId: string; className: string }) {
  return (
    <Link href={hookLink(useChatContext().appId, hookId)} className={cn("rounded hover:underline", className)}>
      {hookId}
    </Link>
  );
}

function Step({ run }: { run: StepRun }) {
  const { step, outcome, call } = run;
  const { type: _, late: __, ...settings } = step;
  return (
    <div className="space-y-1">
      <p className="flex items-center gap-1.5">
        <StatusIcon status={stepStatus(run)} className="size-3.5" />
        <span className="flex-1 truncate">{describeStep(step)}</span>
        {outcome && <span className="whitespace-nowrap text-muted tabular-nums">{formatMs(outcome.ms)}</span>}
      </p>
      <div className="space-y-1 pl-5">
        {outcome?.note && <LongText text={outcome.note} start={1000} className="block text-muted" />}
        {outcome?.failure && (
          <p className="text-danger">
            <LongText text={outcome.failure.message} start={1000} />{" "}
            <span className="font-mono text-muted">on_error: {outcome.failure.onError}</span>
          </p>
        )}
        <JsonTree
          value={step.type === "call" ? step.params : (settings as Json)}
          className="max-h-60 overflow-y-auto"
        />
        {call?.outcome && (
          <Disclosure summary="Its result">
            <JsonTree value={{ ...call.outcome.result }} />
          </Disclosure>
        )}
      </div>
    </div>
  );
}

/** When many hooks simply didn't match, they collapse into one line. Those skipped for another reason always show. */
function SkippedHooks({ skipped }: { skipped: Skipped[] }) {
  const misses = skipped.filter(({ cause }) => cause === "condition");
  const line = ({ hookId, reason }: Skipped) => (
    <p key={hookId} className="wrap-anywhere flex gap-1.5 text-muted leading-5">
      <StatusIcon status="skipped" className="mt-0.75 size-3.5" />
      <span>
        <HookLink hookId={hookId} className="font-mono text-ink" /> was skipped: <Message text={reason} />
      </span>
    </p>
  );
  const collapses = misses.length > maxMisses;
  return (
    <div className="px-2.75 empty:hidden">
      {skipped.filter(({ cause }) => !collapses || cause !== "condition").map(line)}
      {collapses && (
        <Disclosure
          summary={
            <>
              <StatusIcon status="skipped" /> {misses.length} hooks did not match
            </>
          }
        >
          <div className="max-h-72 overflow-y-auto">{misses.map(line)}</div>
        </Disclosure>
      )}
    </div>
  );
}

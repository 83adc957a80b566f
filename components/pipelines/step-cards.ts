import type { Card, CardBadge, CardNote } from "@/components/canvas/card";
import { formatMs } from "@/components/ui/format-ms";
import { statuses } from "@/components/ui/status-badge";
import type { StepStatus } from "@/lib/core/events/run-view";
import { approversInWords } from "@/lib/core/spec/approvers";
import { isGroup, type PipelineStep } from "@/lib/core/spec/pipeline/step";
import type { NodeOutcome } from "@/lib/core/spec/pipeline-graph/outcomes";
import { toolOfStep } from "@/lib/core/spec/pipeline-graph/read-unchecked";
import { spanInWords, stepInWords } from "@/lib/core/spec/pipeline-graph/wording";
import { iconOfTool, nodeKindOf } from "./step-icons";

/** What a step's node says of the step as it is written. */
export function stepCard(step: PipelineStep): Omit<Card, "ports"> {
  const { id, toolName, retries, concurrency, continueOnError, approvers, timeout, steps = [] } = step;
  const kind = nodeKindOf(step);
  const labels = [
    kind === "tool" && (toolName ?? "No tool yet"),
    retries && `${retries} ${retries === 1 ? "retry" : "retries"}`,
    concurrency && `${concurrency} at a time`,
    continueOnError && "Continues on error",
    approvers && `By ${approversInWords(approvers)}`,
    timeout && `Up to ${spanInWords(timeout)}`,
  ];
  return {
    kind,
    icon: iconOfTool(toolOfStep(step)),
    title: id,
    isCode: true,
    summary: stepInWords(step),
    badges: labels.flatMap((label) => (label ? [{ label }] : [])),
    notes: [],
    ...(isGroup(step) && { shape: "frame", emptyText: steps.length === 0 ? "No steps inside yet" : undefined }),
  };
}

const looks: Partial<Record<StepStatus, Card["look"]>> = {
  running: "busy",
  waiting: "warned",
  succeeded: "reached",
  failed: "failed",
  cancelled: "off",
  skipped: "off",
};

const waits = { agent: "Waiting for the agent's reply", retry: "Waiting to try again" };
const countedStatuses = ["failed", "waiting", "succeeded", "skipped"] as const;

/** What a run adds to a step's node. */
export function outcomeOnCard({ status, view, counts = {} }: NodeOutcome): Partial<Card> {
  if (!view) {
    const stats = countedStatuses.flatMap((each): CardBadge[] => {
      const count = counts[each];
      return count ? [{ label: `${count.toLocaleString("en")} ${each}`, tone: statuses[each].tone }] : [];
    });
    return { outcome: { status }, look: looks[status], stats };
  }
  const { ms, error, waitingFor, approvers, kept, progress, steps } = view;
  const notes: CardNote[] = [];
  const approval = approvers ? `Waiting for ${approversInWords(approvers)}` : "Waiting for approval";
  if (waitingFor) notes.push({ tone: "warning", text: waitingFor === "approval" ? approval : waits[waitingFor] });
  else if (error && status === "failed" && !steps) notes.push({ tone: "danger", text: error.replaceAll("`", "") });
  const took = kept ? "Reused" : status === "skipped" ? "Skipped" : ms === null ? undefined : formatMs(ms);
  return {
    outcome: { status, took },
    look: status === "succeeded" && progress?.items.failed ? "warned" : looks[status],
    progress: progress && { total: progress.total, counts: progress.items },
    notes,
  };
}

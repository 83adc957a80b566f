import { ArrowUpRight } from "lucide-react";
import { Link } from "@/components/ui/link";
import { runPipeline, schedulePipeline } from "@/lib/core/catalog/pipelines";
import type { TranscriptCall } from "@/lib/core/events/transcript-items";
import { valueAt } from "@/lib/core/json";

const linkTargets = new Map([
  [runPipeline.id, { key: "runId", page: "/runs", label: "Open the run" }],
  [schedulePipeline.id, { key: "scheduleId", page: "/pipelines", label: "Open the schedule" }],
]);

/** Links to the run or the schedule that a call created, even while the run is in progress. */
export function PipelineLink({ call: { tool, outcome, waitingFor } }: { call: TranscriptCall }) {
  const target = linkTargets.get(tool);
  const id = target && (valueAt(waitingFor, [target.key]) ?? valueAt(outcome?.result.data, [target.key]));
  if (!target || typeof id !== "string") return null;
  return (
    <Link
      href={`${target.page}/${encodeURIComponent(id)}`}
      className="flex h-8 items-center gap-1 px-3 text-accent text-xs hover:bg-hover/60 focus-visible:-outline-offset-2"
    >
      {target.label} <ArrowUpRight className="size-3.5!" />
    </Link>
  );
}

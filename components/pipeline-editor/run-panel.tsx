"use client";

import { useState } from "react";
import { PaneHeader } from "@/components/editor/pane-header";
import { LatestVersionButton, RunButton } from "@/components/runs/run-buttons";
import { durationOf } from "@/components/runs/run-words";
import { StepTimeline } from "@/components/runs/step-timeline";
import { Link } from "@/components/ui/link";
import { Notice } from "@/components/ui/notice";
import { RelativeTime } from "@/components/ui/relative-time";
import { StatusBadge } from "@/components/ui/status-badge";
import type { RunView } from "@/lib/core/events/run-view";
import { stepOfInterest } from "@/lib/core/spec/pipeline-graph/outcomes";
import { partAt, stepOfPart } from "@/lib/core/spec/pipeline-graph/parts";
import { usePipelineEditor } from "./use-pipeline-editor";

interface RunProps {
  run: RunView;
  onRepeated(runId: string): void;
}

/** A run's timeline in the editor. It opens the step selected on the canvas, until the user opens another here. */
export function RunPanel({ run, onRepeated, onClose }: RunProps & { onClose(): void }) {
  const isTrial = run.trigger === "try";
  const selected = usePipelineEditor(({ pipeline, selection }) =>
    selection && !isTrial ? stepOfPart(pipeline, partAt(selection))?.key : undefined,
  );
  const isEdited = usePipelineEditor(({ text, base }) => text !== base.text);
  const [opened, setOpened] = useState<{ path: string | undefined; over: string | undefined }>();
  const openPath = opened && opened.over === selected ? opened.path : (selected ?? stepOfInterest(run));
  const title = isTrial ? "Step tried alone" : "Last run";
  const canContinue = run.status === "failed" && run.pipelineId && !run.rerunId && !isTrial;

  return (
    <section aria-label={title} className="flex min-h-0 flex-1 flex-col">
      <PaneHeader title={title} onClose={onClose}>
        <span role="status" className="flex">
          <StatusBadge status={run.status} />
        </span>
        <span className="flex-1 truncate text-muted text-xs">
          {durationOf(run)?.concat(", ")}
          {run.createdAt && <RelativeTime date={run.createdAt} />}
        </span>
        <div className="shrink-0">
          <RunButton run={run} onRepeated={onRepeated} />
        </div>
        <Link href={`/runs/${run.runId}`} className="link mx-1 shrink-0 text-xs">
          Open the run
        </Link>
      </PaneHeader>
      {canContinue && isEdited && (
        <Notice className={bar}>Save your changes to continue with them from where this run stopped.</Notice>
      )}
      <div className="min-h-0 flex-1 overflow-y-auto">
        <StepTimeline run={run} openPath={openPath} onOpen={(path) => setOpened({ path, over: selected })} />
      </div>
    </section>
  );
}

const bar = "shrink-0 rounded-none border-x-0 border-t-0 py-2";

/** Offers to finish the last run with what has been saved since it stopped, where Run now would repeat its effects. */
export function LatestVersionNotice({ run, onRepeated }: RunProps) {
  if (!run.latestVersion || run.rerunId) return null;
  const where = run.stoppedAt ? ` at \`${run.stoppedAt}\`` : "";
  return (
    <Notice className={bar} action={<LatestVersionButton run={run} onRepeated={onRepeated} />}>
      {`The last run stopped${where}, on version ${run.pipelineVersion}. It can continue without repeating what succeeded.`}
    </Notice>
  );
}

"use client";

import { Badge } from "@/components/ui/badge";
import { ProgressBar } from "@/components/ui/progress-bar";
import { hasEnded, type RunView, type StepView } from "@/lib/core/events/run-view";
import type { PipelineStep } from "@/lib/core/spec/pipeline/step";
import { withBranches } from "@/lib/core/spec/pipeline-graph/outcomes";
import { counted } from "@/lib/core/text";
import { LoopItems } from "./loop-items";
import { StepDetails } from "./step-details";
import { indentOf, spanOf, TimelineRow, TimeScale } from "./timeline-row";
import { useNow } from "./use-now";

export interface OpenStepProps {
  /**
   * The step or item whose details show, such as `check[3].ask` or `check[3]`. Without an index, as in `check.ask`,
   * it is that step in the first item where it needs attention.
   */
  openPath: string | undefined;
  onOpen(path: string | undefined): void;
}

/** A run's steps, each with a bar for when it ran. */
export function StepTimeline({ run, ...opening }: { run: RunView } & OpenStepProps) {
  const now = useNow(!hasEnded(run.status));
  const spans = [...run.steps, ...run.onFailure].flatMap((step) => spanOf(step, now) ?? []);
  const start = Math.min(...spans.map((span) => span.start));
  const length = Math.max(1, ...spans.map((span) => span.start + span.ms - start));
  // Until a failure they are not due, and would be listed as queued.
  const showsOnFailure = withBranches(run.onFailure).some(
    ({ id, startedAt }) => startedAt || id === opening.openPath?.split(/[.[]/)[0],
  );
  const rows = { ...opening, runId: run.runId, depth: 0 };

  return (
    <TimeScale value={{ start, length, now }}>
      <div className="@container border-b">
        <StepRows {...rows} label="Steps" steps={run.steps} written={run.definition} />
        {showsOnFailure && (
          <>
            <h2 className="border-y bg-panel px-4 py-1.5 font-medium text-muted text-xs">On failure</h2>
            <StepRows {...rows} label="Steps on failure" steps={run.onFailure} written={run.onFailureDefinition} />
          </>
        )}
      </div>
    </TimeScale>
  );
}

interface StepRowsProps extends OpenStepProps {
  runId: string;
  label: string;
  steps: StepView[];
  /** The same steps as the pipeline has them. */
  written: PipelineStep[];
  depth: number;
  /** The path of the item that they are in, which stays open when one of them is closed. */
  within?: string;
}

const kindWords = { tool: "tool", template: "template", forEach: "loop", parallel: "parallel", approval: "approval" };

function StepRows({ label, steps, written, ...shared }: StepRowsProps) {
  const { runId, depth, within, openPath = "", onOpen } = shared;
  return (
    <ol aria-label={label} className={depth === 0 ? "divide-y" : undefined}>
      {steps.map((step, index) => {
        const { id, path, kind, toolName, attempts, progress } = step;
        const inner = written[index]?.steps ?? [];
        const isOpen = openPath === path || openPath.startsWith(`${path}[`) || openPath.startsWith(`${path}.`);
        return (
          <li key={id} aria-label={`Step ${id}`}>
            <TimelineRow
              of={step}
              depth={depth}
              isOpen={isOpen}
              isRevealed={openPath === path}
              onToggle={() => onOpen(isOpen ? within : path)}
            >
              <span className="truncate font-medium font-mono">{id}</span>
              {progress ? (
                <ProgressBar
                  progress={{ total: progress.total, counts: progress.items }}
                  className="min-w-0 flex-1 overflow-hidden @max-lg:*:first:hidden *:first:max-w-28"
                />
              ) : (
                <span className="min-w-0 flex-1 truncate text-muted">{toolName ?? kindWords[kind]}</span>
              )}
              {attempts > 1 && <Badge tone="warning">{counted(attempts, "attempt")}</Badge>}
            </TimelineRow>
            {isOpen && (
              <div style={indentOf(depth)} className="pt-1 pr-4 pb-3 has-[>:empty]:hidden">
                <StepDetails step={step} written={written[index]} />
              </div>
            )}
            {isOpen && progress && (
              <LoopItems runId={runId} loop={step} depth={depth + 1} openPath={openPath} onOpen={onOpen}>
                {(item, within, openPath) => (
                  <StepRows
                    {...{ ...shared, within, openPath }}
                    label={`Steps of ${within}`}
                    steps={item.steps}
                    written={inner}
                    depth={depth + 2}
                  />
                )}
              </LoopItems>
            )}
            {step.steps && (
              <StepRows {...shared} label={`Branches of ${id}`} steps={step.steps} written={inner} depth={depth + 1} />
            )}
          </li>
        );
      })}
    </ol>
  );
}

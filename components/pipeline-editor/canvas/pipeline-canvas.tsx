"use client";

import { MousePointerClick, Plus, TextCursorInput, Webhook, Workflow } from "lucide-react";
import { useMemo } from "react";
import { Canvas } from "@/components/canvas/canvas";
import type { CardBadge } from "@/components/canvas/card";
import { problemsByNode } from "@/components/canvas/problem-notes";
import { StaleGraphNotice } from "@/components/editor/stale-graph-notice";
import { usePipelineEditor, usePipelineStore } from "@/components/pipeline-editor/use-pipeline-editor";
import { webhookChecks } from "@/components/pipeline-editor/webhook-checks";
import { draw, type StartCard } from "@/components/pipelines/drawing";
import { StarterCards } from "@/components/pipelines/starter-cards";
import type { StoredPipeline } from "@/components/pipelines/stored-pipeline";
import { Button } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";
import { checkOfWebhook } from "@/lib/core/catalog/inbound-check";
import type { RunView } from "@/lib/core/events/run-view";
import type { Path } from "@/lib/core/json";
import { isTimed } from "@/lib/core/spec/pipeline/due-times";
import type { Pipeline } from "@/lib/core/spec/pipeline/pipeline";
import { partAt } from "@/lib/core/spec/pipeline-graph/parts";
import { readUnchecked } from "@/lib/core/spec/pipeline-graph/read-unchecked";
import { inputTypeWords } from "@/lib/core/spec/pipeline-graph/step-sources";
import { timingInWords } from "@/lib/core/spec/pipeline-graph/wording";
import { counted } from "@/lib/core/text";
import { shortcuts, type TryStep } from "./commands";
import { gestureHandlersOf } from "./gesture-handlers";
import { askToAdd } from "./questions";

interface PipelineCanvasProps {
  /** The id of the selected node, as `partAt` returns it. */
  part: string | undefined;
  /** A run whose progress is shown on the steps. */
  run?: RunView;
  /** Unset for a pipeline that has never been saved. */
  stored?: StoredPipeline;
  onTry: TryStep;
}

export function PipelineCanvas({ part, run, stored, onTry }: PipelineCanvasProps) {
  const store = usePipelineStore();
  const pipeline = usePipelineEditor((state) => state.pipeline);
  const diagnostics = usePipelineEditor((state) => state.diagnostics);
  const drawing = useMemo(() => {
    if (pipeline.steps.length === 0 && !pipeline.onFailure?.length) return { nodes: [], edges: [], gaps: [] };
    const triggers = triggersOf(pipeline, stored);
    // With no card for a schedule, the webhook's shows what is wrong with the settings.
    const nodeAt = (path: Path) => (partAt(path) === "trigger" && !triggers.trigger ? "webhook" : partAt(path));
    const problems = problemsByNode(diagnostics, nodeAt);
    return draw(pipeline, { triggers, inputs: inputsOf(pipeline), problems, run, isEditable: true });
  }, [pipeline, diagnostics, run, stored]);

  return (
    <Canvas
      label="Pipeline canvas"
      addLabel="Add step"
      nodes={drawing.nodes}
      edges={drawing.edges}
      activeId={part}
      handlers={gestureHandlersOf(store, pipeline, drawing, onTry)}
      shortcuts={shortcuts}
      notice={<StaleGraphNotice />}
      empty={(respond) => (
        <div className="m-auto w-full max-w-3xl p-6">
          <EmptyState
            className="pt-0 pb-8"
            icon={Workflow}
            title="No steps yet"
            description="Steps run in order, and each can read the output of those before it. You can also paste JSON or YAML into the text."
          >
            <Button
              variant="primary"
              onClick={(event) => respond(() => askToAdd(store, { list: ["steps"], index: 0 }), event.currentTarget)}
            >
              <Plus /> Add step
            </Button>
          </EmptyState>
          {!stored && <StarterCards />}
        </div>
      )}
    />
  );
}

function triggersOf(pipeline: Pipeline, stored: StoredPipeline | undefined): Record<string, StartCard> {
  const { appId, recurrence, trigger } = pipeline;
  const badges: CardBadge[] = stored && isTimed(pipeline) ? whyIdle(stored) : [];
  if (recurrence?.maxRuns) badges.push({ label: `${counted(recurrence.maxRuns, "run")} in all` });
  if (appId) badges.push({ label: appId, tone: "accent", hint: `The steps may call the tools of ${appId}` });
  const schedule = isTimed(pipeline) && { title: "Schedule", summary: timingInWords(pipeline), badges };
  if (!trigger?.webhook) {
    const summary = "Pick this to give it a schedule, a webhook or inputs.";
    return { trigger: schedule || { title: "By hand", icon: MousePointerClick, summary, badges } };
  }
  const summary = webhookChecks[checkOfWebhook(trigger.webhook).name].label;
  const webhook = { title: "Webhook", icon: Webhook, summary, badges: schedule ? [] : badges };
  return schedule ? { trigger: schedule, webhook } : { webhook };
}

function inputsOf({ inputs = {} }: Pipeline): StartCard | undefined {
  const names = Object.entries(inputs).map(([name, { type }]) => `${name} (${inputTypeWords[type]})`);
  return names.length > 0
    ? { title: "Inputs", icon: TextCursorInput, summary: names.join(", "), badges: [] }
    : undefined;
}

/** A badge that says why the schedule starts no runs, which the pipeline's text doesn't show. */
function whyIdle({ schedule, text }: StoredPipeline): CardBadge[] {
  if (schedule?.status === "paused") return [{ label: "Paused", tone: "warning" }];
  if (schedule?.status === "finished") return [{ label: "Finished" }];
  const wasDeleted = !schedule && isTimed(readUnchecked(text) ?? {});
  return wasDeleted ? [{ label: "Deleted, until the next save", tone: "warning" }] : [];
}

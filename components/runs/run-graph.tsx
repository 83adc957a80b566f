"use client";

import { useMemo } from "react";
import { Canvas } from "@/components/canvas/canvas";
import { draw } from "@/components/pipelines/drawing";
import { neighbourIn } from "@/components/pipelines/graph-keys";
import { localTime } from "@/components/pipelines/local-time";
import type { RunView } from "@/lib/core/events/run-view";
import { placedSteps } from "@/lib/core/spec/pipeline/step-tree";
import { conditionOf } from "@/lib/core/spec/pipeline-graph/layout";
import { keyOfPath } from "@/lib/core/spec/pipeline-graph/outcomes";
import { triggers } from "./run-words";
import type { OpenStepProps } from "./step-timeline";

/** The editor's graph, showing a run's progress. Picking a step opens it in the timeline. */
export function RunGraph({ run, openPath, onOpen }: { run: RunView } & OpenStepProps) {
  const { nodes, edges, steps } = useMemo(() => {
    const pipeline = { steps: run.definition, onFailure: run.onFailureDefinition };
    const { label: title, icon } = triggers[run.trigger];
    const time = run.dueAt ?? run.createdAt;
    const summary = time ? `${run.dueAt ? "Due " : ""}${localTime(time)}` : "";
    const badges = run.hook ? [{ label: run.hook.hookId, tone: "hook" as const }] : [];
    const steps = placedSteps(pipeline).map(({ at, key }) => ({ id: at.join("."), key }));
    return { ...draw(pipeline, { triggers: { trigger: { title, icon, summary, badges } }, run }), steps };
  }, [run]);
  const stepNodes = nodes.filter(({ id }) => steps.some((step) => step.id === id));

  function activate(nodeId: string | null) {
    const picked = steps.find(({ id }) => id === nodeId || conditionOf(id) === nodeId);
    onOpen((nodeId === "trigger" ? steps[0] : picked)?.key);
  }

  return (
    <Canvas
      label="Run graph"
      nodes={nodes}
      edges={edges}
      activeId={steps.find(({ key }) => key === keyOfPath(openPath ?? ""))?.id}
      handlers={{ activate, neighbourOf: (nodeId, direction) => neighbourIn(stepNodes, nodeId, direction) }}
    />
  );
}

"use client";

import { Activity, Play } from "lucide-react";
import { useMemo, useState } from "react";
import type { DocumentStorage } from "@/components/editor/document-storage";
import { Divider, EditorFrame } from "@/components/editor/editor-frame";
import { InspectorPane, useIsInspecting } from "@/components/editor/inspector-pane";
import { TextPane } from "@/components/editor/text-pane";
import { useShortcut } from "@/components/editor/use-shortcut";
import type { StoredPipeline } from "@/components/pipelines/stored-pipeline";
import { FollowRun } from "@/components/runs/queries";
import { Button, Toggle } from "@/components/ui/button";
import { Tooltip } from "@/components/ui/tooltip";
import { hasEnded } from "@/lib/core/events/run-view";
import { partAt, stepOfPart } from "@/lib/core/spec/pipeline-graph/parts";
import { PipelineCanvas } from "./canvas/pipeline-canvas";
import { pathOfStart } from "./canvas/questions";
import { completePipeline } from "./complete";
import { FormatSwitch } from "./format-switch";
import { Inspector, startForms } from "./inspector/inspector";
import { LatestVersionNotice, RunPanel } from "./run-panel";
import { useAppTools } from "./use-app-tools";
import { useEditorRuns } from "./use-editor-runs";
import { usePipelineEditor, usePipelineStore } from "./use-pipeline-editor";

interface PipelineEditorViewProps {
  storage: DocumentStorage;
  /** A pipeline that has never been saved has neither of these. */
  stored?: StoredPipeline;
  webhookUrl?: string;
}

/** The pipeline editor. It tracks which panels are open, and places them in an `EditorFrame`. */
export function PipelineEditorView({ storage, stored, webhookUrl }: PipelineEditorViewProps) {
  const store = usePipelineStore();
  const text = useMemo(
    () => <TextPane label="Pipeline text" complete={(text, at) => completePipeline(store.getState(), text, at)} />,
    [store],
  );
  const hasSteps = usePipelineEditor(({ pipeline }) => pipeline.steps.length > 0);
  const part = usePipelineEditor(({ pipeline, selection }) => {
    const part = selection ? partAt(selection) : undefined;
    return part?.includes(".") && !stepOfPart(pipeline, part) ? undefined : part;
  });
  const isInspecting = useIsInspecting(part !== undefined && part !== "onFailure");
  const [docked, setDocked] = useState<"run" | "trial">();
  const runs = useEditorRuns(stored, setDocked);
  const shown = docked && runs[docked];
  useAppTools(stored?.schedule?.agent?.appId);
  useShortcut("enter", () => {
    if (hasSteps && !runs.isStarting) runs.start();
    return true;
  });

  const controls = () => (
    <>
      <Tooltip content="Runs the steps for real, saved or not. Ctrl+Enter or ⌘Enter">
        <Button
          size="sm"
          className="mr-1 text-sm"
          disabled={!hasSteps}
          loading={runs.isStarting}
          onClick={() => runs.start()}
        >
          <Play /> Run now
        </Button>
      </Tooltip>
      {Object.entries(startForms).map(([name, { label, icon: Icon }]) => {
        const isOn = isInspecting && part === name;
        const toggle = () => store.getState().select(isOn ? null : pathOfStart(store.getState().pipeline, name));
        return (
          <Toggle key={name} title={label} isOn={isOn} onClick={toggle}>
            <Icon /> <span className="max-[1360px]:sr-only">{label}</span>
          </Toggle>
        );
      })}
      <Toggle
        isOn={docked === "run"}
        disabled={!runs.run}
        onClick={() => setDocked(docked === "run" ? undefined : "run")}
      >
        <Activity /> Last run
      </Toggle>
      <Divider />
      <FormatSwitch />
    </>
  );

  const aside = isInspecting && part !== undefined && (
    <InspectorPane>
      <Inspector part={part} stored={stored} webhookUrl={webhookUrl} onTry={runs.start} />
    </InspectorPane>
  );
  const followed = [runs.trial, runs.run].find((each) => each && !hasEnded(each.status));
  return (
    <>
      {followed && <FollowRun key={followed.runId} runId={followed.runId} />}
      {runs.dialog}
      {runs.run && docked !== "run" && <LatestVersionNotice run={runs.run} onRepeated={runs.follow} />}
      <EditorFrame
        storage={storage}
        controls={controls}
        visual={
          <PipelineCanvas
            part={part}
            run={docked === "run" ? runs.run : undefined}
            stored={stored}
            onTry={runs.start}
          />
        }
        text={text}
        dock={
          shown && (
            <RunPanel key={shown.runId} run={shown} onRepeated={runs.follow} onClose={() => setDocked(undefined)} />
          )
        }
        aside={aside}
      />
    </>
  );
}

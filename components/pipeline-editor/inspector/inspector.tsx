"use client";

import { AlarmClock, FlaskConical, TextCursorInput, Webhook } from "lucide-react";
import { DocumentForm } from "@/components/editor/document-form";
import { scrollIntoView } from "@/components/editor/inspector-pane";
import type { TryStep } from "@/components/pipeline-editor/canvas/commands";
import { usePipelineEditor } from "@/components/pipeline-editor/use-pipeline-editor";
import { StepIcon } from "@/components/pipelines/step-icons";
import type { StoredPipeline } from "@/components/pipelines/stored-pipeline";
import { Button } from "@/components/ui/button";
import { tones } from "@/components/ui/tones";
import { Tooltip } from "@/components/ui/tooltip";
import { readPipeline } from "@/lib/core/spec/pipeline/read-pipeline";
import { stepOfPart } from "@/lib/core/spec/pipeline-graph/parts";
import { readUnchecked } from "@/lib/core/spec/pipeline-graph/read-unchecked";
import { InputsForm } from "./inputs-form";
import { StepForm } from "./step-form";
import { TriggerForm } from "./trigger-form";
import { WebhookForm } from "./webhook-form";

/** The forms of the parts that are about how a run starts. */
export const startForms = {
  trigger: { label: "Schedule", icon: AlarmClock },
  webhook: { label: "Webhook", icon: Webhook },
  inputs: { label: "Inputs", icon: TextCursorInput },
};

/** Only a value that the canvas couldn't draw is kept out of the text. Other mistakes show at their fields. */
const readShape = (text: string) => (readUnchecked(text) ? { diagnostics: [] } : readPipeline(text));

interface InspectorProps {
  /** The id of the selected node, as `partAt` returns it. */
  part: string;
  stored: StoredPipeline | undefined;
  webhookUrl: string | undefined;
  onTry: TryStep;
}

/** The form of the selected step, of a trigger or of the inputs. */
export function Inspector({ part, stored, webhookUrl, onTry }: InspectorProps) {
  const pipeline = usePipelineEditor((state) => state.pipeline);
  const placed = stepOfPart(pipeline, part);
  const { label, icon: Icon } = startForms[part === "webhook" || part === "inputs" ? part : "trigger"];
  return (
    <DocumentForm read={readShape}>
      {(locked) => (
        <fieldset key={part} disabled={locked} className="flex min-w-0 flex-col gap-4 p-4">
          <div className="flex h-6 items-center justify-between gap-2 pr-6">
            <h2 ref={scrollIntoView} className="flex min-w-0 scroll-mt-4 items-center gap-1.5 font-medium text-base">
              {placed ? <StepIcon step={placed.step} /> : <Icon className={tones.trigger.text} />}
              <span className="truncate">{placed?.step.id ?? label}</span>
            </h2>
            {placed && (
              <Tooltip content="Runs only this step, for real, on the last run's values">
                <Button size="sm" onClick={() => onTry(placed.key)}>
                  <FlaskConical /> Try this step
                </Button>
              </Tooltip>
            )}
          </div>
          {placed && <StepForm placed={placed} />}
          {part === "trigger" && <TriggerForm schedule={stored?.schedule ?? null} />}
          {part === "webhook" && <WebhookForm url={webhookUrl} />}
          {part === "inputs" && <InputsForm />}
        </fieldset>
      )}
    </DocumentForm>
  );
}

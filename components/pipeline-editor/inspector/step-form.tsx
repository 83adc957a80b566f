"use client";

import { useRef } from "react";
import { flushSync } from "react-dom";
import { useChats } from "@/components/chat/queries";
import { Control } from "@/components/forms/control";
import { FieldMapper } from "@/components/forms/field-mapper";
import { Fields } from "@/components/forms/fields";
import { type ControlProps, useForm } from "@/components/forms/form-context";
import { Group } from "@/components/forms/labelled";
import { type Offers, OffersContext, useOffers } from "@/components/forms/offers";
import { ProblemLines, useProblems } from "@/components/forms/problems";
import { BesideSources } from "@/components/forms/source-list";
import { TextControl, type TextHandle } from "@/components/forms/text-control";
import { ToolControl } from "@/components/forms/tool-picker";
import { usePipelineEditor } from "@/components/pipeline-editor/use-pipeline-editor";
import { createAgent } from "@/lib/core/catalog/agent-tools";
import { stepTools } from "@/lib/core/catalog/pipelines";
import { purposeOf } from "@/lib/core/catalog/tool";
import { withPlaceholder } from "@/lib/core/forms/typed-text";
import { asText, type Path } from "@/lib/core/json";
import { isTemplate, type PipelineStep, templateStepSchema, toolStepSchema } from "@/lib/core/spec/pipeline/pipeline";
import { toolOfStep } from "@/lib/core/spec/pipeline-graph/sketch";
import { changeTool } from "@/lib/core/spec/pipeline-graph/step-gestures";
import { sourcesAt } from "@/lib/core/spec/pipeline-graph/step-sources";
import { renderTemplate } from "@/lib/core/template/render-step";
import { StepId } from "./step-id";

const mostSuggestions = 6;

export function StepForm({ step, index }: { step: PipelineStep; index: number }) {
  const form = useForm();
  const offers = useStepOffers(index);
  const tool = toolOfStep(step);
  const hint = offers.sources.length > 0 ? "Click a field of an earlier step, or drag it onto an argument." : "";

  return (
    <OffersContext value={offers}>
      <Fields
        schema={isTemplate(step) ? templateStepSchema : toolStepSchema}
        path={["steps", index]}
        common={["template", "toolName", "args", "id", "retries"]}
        controls={{
          id: () => <StepId id={step.id} index={index} />,
          template: (props) => <Template {...props} />,
          toolName: (props) => (
            <ToolControl
              {...props}
              field={{ ...props.field, description: purposeOf(tool) || props.field.description }}
              onPick={(name, { tool }) =>
                tool ? form.edit(changeTool(step, index, tool).edits) : form.set(props.path, name)
              }
            />
          ),
          args: (props) =>
            tool ? (
              <Group {...props} field={{ ...props.field, description: hint }}>
                <FieldMapper key={tool.id} sources={offers.sources} tool={tool} path={props.path} quotesCommands />
                <ArgsProblems path={props.path} given={Object.keys(step.args ?? {})} />
              </Group>
            ) : (
              <Control {...props} />
            ),
        }}
      />
    </OffersContext>
  );
}

/** Those that no argument's own field shows, such as which one is missing. */
function ArgsProblems({ path, given }: { path: Path; given: string[] }) {
  return (
    <div role="status" className="flex flex-col gap-1 empty:hidden">
      <ProblemLines problems={useProblems(path, given)} />
    </div>
  );
}

function useStepOffers(index: number) {
  const form = useForm();
  const steps = usePipelineEditor(({ pipeline }) => pipeline.steps);
  const appTools = usePipelineEditor((state) => state.appTools);
  const outputs = usePipelineEditor((state) => state.outputs);
  const chats = useChats("", 1).data?.sessions ?? [];
  const created = steps.slice(0, index).filter((step) => toolOfStep(step) === createAgent);
  const agents = [...created.map(({ id }) => `{{steps.${id}.id}}`), ...chats.flatMap(({ name }) => name || [])];

  return {
    tools: [...stepTools, ...appTools],
    sources: sourcesAt(steps, index, outputs),
    preview(path) {
      const { text, missing } = renderTemplate(asText(form.valueAt(path) ?? ""), outputs);
      return missing.length === 0 ? text : undefined;
    },
    suggest: ({ key, required }) =>
      key === "agentId" && required ? [...new Set(agents)].slice(0, mostSuggestions) : [],
  } satisfies Offers;
}

function Template(props: ControlProps) {
  const form = useForm();
  const { sources = [] } = useOffers();
  const box = useRef<TextHandle>(null);
  const template = asText(form.valueAt(props.path) ?? "");
  return (
    <BesideSources
      sources={sources}
      used={template}
      onPick={({ placeholder }, by) => {
        const caret = box.current?.caret();
        flushSync(() => form.set(props.path, withPlaceholder(template, placeholder, caret)));
        if (by === "pointer") box.current?.focusAfter(placeholder, caret);
      }}
    >
      <div className="pl-1.5 [&_textarea]:min-h-28">
        <TextControl {...props} ref={box} whenEmpty="" />
      </div>
    </BesideSources>
  );
}

"use client";

import { useChats } from "@/components/chat/queries";
import { Control } from "@/components/forms/control";
import { FieldMapper } from "@/components/forms/field-mapper";
import { Fields } from "@/components/forms/fields";
import { useForm } from "@/components/forms/form-context";
import { Group } from "@/components/forms/labelled";
import { type Offers, OffersContext } from "@/components/forms/offers";
import { ProblemLines, useProblems } from "@/components/forms/problems";
import { ToolControl } from "@/components/forms/tool-picker";
import { usePipelineEditor } from "@/components/pipeline-editor/use-pipeline-editor";
import { createAgent, sendInstructions } from "@/lib/core/catalog/agent-tools";
import { stepTools } from "@/lib/core/catalog/pipelines";
import { purposeOf } from "@/lib/core/catalog/tool";
import { asText, type Path } from "@/lib/core/json";
import { stepKindOf, stepSchemas } from "@/lib/core/spec/pipeline/step";
import type { PlacedStep } from "@/lib/core/spec/pipeline/step-tree";
import { toolOfStep } from "@/lib/core/spec/pipeline-graph/read-unchecked";
import { changeTool } from "@/lib/core/spec/pipeline-graph/step-gestures";
import { valuesAt } from "@/lib/core/spec/pipeline-graph/step-samples";
import { sourcesAt } from "@/lib/core/spec/pipeline-graph/step-sources";
import { placeholdersIn } from "@/lib/core/template/parse";
import { renderTemplate } from "@/lib/core/template/render-step";
import { AnswerFields } from "./answer-fields";
import { ConditionControl, ItemsControl, TemplateControl, TimeoutControl } from "./step-controls";
import { StepId } from "./step-id";

const maxSuggestions = 6;

const commonKeys = ["template", "toolName", "args", "items", "message", "approvers", "concurrency", "continueOnError"];

export function StepForm({ placed }: { placed: PlacedStep }) {
  const { step, at } = placed;
  const form = useForm();
  const offers = useStepOffers(placed);
  const kind = stepKindOf(step);
  const tool = toolOfStep(step);
  const hint = offers.sources.length > 0 ? "Click a field, or drag it onto a parameter." : "";
  const asksAgent = tool?.id === sendInstructions.id;

  return (
    <OffersContext value={offers}>
      <Fields
        schema={stepSchemas[kind]}
        path={at}
        omit={["steps"]}
        common={[...commonKeys, ...(kind === "approval" ? ["timeout"] : []), "if", "id"]}
        defaults={{ continueOnError: false, ...(kind === "forEach" && { concurrency: 1 }) }}
        controls={{
          id: () => <StepId id={step.id} at={at} />,
          if: (props) => <ConditionControl {...props} />,
          template: (props) => <TemplateControl {...props} />,
          message: (props) => <TemplateControl {...props} />,
          items: (props) => <ItemsControl {...props} />,
          timeout: (props) => <TimeoutControl {...props} />,
          toolName: (props) => (
            <ToolControl
              {...props}
              field={{ ...props.field, description: purposeOf(tool) || props.field.description }}
              onPick={(name, { tool }) =>
                tool ? form.edit(changeTool(placed, tool).edits) : form.set(props.path, name)
              }
            />
          ),
          args: (props) =>
            tool ? (
              <Group {...props} field={{ ...props.field, description: hint }}>
                <FieldMapper
                  key={tool.id}
                  sources={offers.sources}
                  tool={tool}
                  path={props.path}
                  omit={asksAgent ? ["outputSchema"] : []}
                  quotesCommands
                />
                {asksAgent && <AnswerFields path={[...props.path, "outputSchema"]} />}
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

/** Problems with the arguments that no single field shows, such as a missing argument. */
function ArgsProblems({ path, given }: { path: Path; given: string[] }) {
  return (
    <div role="status" className="flex flex-col gap-1 empty:hidden">
      <ProblemLines problems={useProblems(path, given)} />
    </div>
  );
}

function useStepOffers(placed: PlacedStep) {
  const form = useForm();
  const pipeline = usePipelineEditor((state) => state.pipeline);
  const appTools = usePipelineEditor((state) => state.appTools);
  const samples = usePipelineEditor((state) => state.samples);
  const chats = useChats("", 1).data?.sessions ?? [];
  const created = placed.earlier.filter(({ step }) => toolOfStep(step) === createAgent);
  const agents = [...created.map(({ step }) => `{{steps.${step.id}.id}}`), ...chats.flatMap(({ name }) => name || [])];
  const { outputs, values } = valuesAt(pipeline, placed, samples);

  return {
    tools: [...stepTools, ...appTools],
    sources: sourcesAt(pipeline, placed, samples),
    preview(path) {
      const template = asText(form.valueAt(path) ?? "");
      const { text, missing } = renderTemplate(template, outputs, values);
      // A placeholder is left as it is where no sample has its root, which is not what a run would give.
      return missing.length === 0 && placeholdersIn(text).length === 0 ? text : undefined;
    },
    suggest: ({ key, required }) =>
      key === "agentId" && required ? [...new Set(agents)].slice(0, maxSuggestions) : [],
  } satisfies Offers;
}

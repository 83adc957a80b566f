import { TextCursorInput, Webhook } from "lucide-react";
import type { Choice, OnPick, PaletteAction, Question } from "@/components/canvas/commands";
import { makeChange } from "@/components/editor/make-change";
import type { PipelineStore } from "@/components/pipeline-editor/pipeline-store";
import { iconOfTool, nodeKindOf } from "@/components/pipelines/step-icons";
import { agentTools } from "@/lib/core/catalog/agent-tools";
import { contactTools } from "@/lib/core/catalog/contact-tools";
import { stepTools } from "@/lib/core/catalog/pipelines";
import type { ToolDeclaration } from "@/lib/core/catalog/tool";
import { labelOf } from "@/lib/core/forms/form-fields";
import { asText, type Path } from "@/lib/core/json";
import type { GestureResult } from "@/lib/core/spec/graph/gesture-result";
import type { Pipeline } from "@/lib/core/spec/pipeline/pipeline";
import type { PlacedStep } from "@/lib/core/spec/pipeline/step-tree";
import { type Gap, gapAfter, gapAtEnd } from "@/lib/core/spec/pipeline-graph/parts";
import { stepNameOf } from "@/lib/core/spec/pipeline-graph/read-unchecked";
import { addStep, changeTool, type StepChoice, whyTooDeep } from "@/lib/core/spec/pipeline-graph/step-gestures";
import { outputFields } from "@/lib/core/spec/pipeline-graph/step-sources";
import { timingKeys } from "@/lib/core/spec/pipeline-graph/timing-gestures";
import { excerpt } from "@/lib/core/text";

/** Applies a gesture's edits to the current pipeline. */
export function make(store: PipelineStore, gesture: (pipeline: Pipeline) => GestureResult): void {
  makeChange(store, () => gesture(store.getState().pipeline));
}

function toolGroups(store: PipelineStore, then: OnPick<ToolDeclaration>): Question["groups"] {
  const { appTools } = store.getState();
  const grouped: ToolDeclaration[] = [...agentTools, ...contactTools];
  const groups: Record<string, ToolDeclaration[]> = {
    Agents: agentTools,
    "Contact you": contactTools,
    "The app's tools": appTools,
    Schedules: stepTools.filter((tool) => !grouped.includes(tool)),
  };
  const choiceOf = (tool: ToolDeclaration): Choice => ({
    kind: "tool",
    icon: iconOfTool(tool),
    label: appTools.includes(tool) ? tool.id : labelOf(stepNameOf(tool)),
    code: tool.shortName,
    description: tool.description,
    pick: () => then(tool),
  });
  return Object.entries(groups).map(([heading, tools]) => ({ heading, choices: tools.map(choiceOf) }));
}

/** The kinds of step that call no tool, as the palette offers them. */
export const flowChoices = {
  template: {
    kind: "template",
    label: "Template",
    description: "Puts earlier steps' outputs into a text of your own.",
  },
  forEach: { kind: "loop", label: "Loop", code: "forEach", description: "Runs its steps for each item of a list." },
  parallel: {
    kind: "parallel",
    label: "Parallel group",
    code: "parallel",
    description: "Runs its steps at the same time.",
  },
  approval: { kind: "approval", label: "Approval", description: "Waits for a person to let the run go on." },
} satisfies Record<string, Omit<Choice, "pick">>;

/** `reading` is a placeholder for the new step to start with. */
export function askStep(store: PipelineStore, gap: Gap, reading?: string): Question {
  const add = (choice: StepChoice) => make(store, (pipeline) => addStep(pipeline, gap, choice, reading));
  const choiceOf = (kind: keyof typeof flowChoices): Choice => ({
    ...flowChoices[kind],
    refusal: whyTooDeep(gap.list, kind),
    pick: () => add(kind),
  });
  const flow = [choiceOf("forEach"), ...(reading ? [] : [choiceOf("parallel")]), choiceOf("approval")];
  return {
    title: reading ? "Which step should use it?" : "Add a step",
    groups: [
      { heading: "Text", choices: [choiceOf("template")] },
      { heading: "Flow", choices: flow },
      ...toolGroups(store, add),
    ],
  };
}

/** Asks what to add: a step at this gap, a trigger, an input, or a step for when the run fails. */
export function askToAdd(store: PipelineStore, gap: Gap): Question {
  const { pipeline, select } = store.getState();
  const open = (part: string) => () => select(pathOfStart(pipeline, part));
  const choices: Choice[] = [
    { kind: "trigger", label: "Schedule", description: "Starts runs at set times.", pick: open("trigger") },
    {
      kind: "trigger",
      icon: Webhook,
      label: "Webhook",
      description: "Starts a run on a request.",
      pick: open("webhook"),
    },
    {
      kind: "trigger",
      icon: TextCursorInput,
      label: "Inputs",
      description: "Values that a run is given.",
      pick: open("inputs"),
    },
    {
      kind: "failure",
      label: "On failure",
      description: "A step that runs only if the run fails.",
      pick: () => askStep(store, gapAtEnd(pipeline, ["onFailure"])),
    },
  ];
  const { title, groups } = askStep(store, gap);
  return { title, groups: groups.toSpliced(2, 0, { heading: "The whole pipeline", choices }) };
}

/** The path to select for a part that is not a step. For `trigger`, it is that of the timing, where there is any. */
export function pathOfStart(pipeline: Pipeline, part: string): Path {
  if (part === "trigger") return [timingKeys.findLast((key) => pipeline[key] !== undefined) ?? "recurrence"];
  return [part === "webhook" ? "trigger" : part];
}

export function askTool(store: PipelineStore, placed: PlacedStep): Question {
  const groups = toolGroups(store, (tool) => make(store, () => changeTool(placed, tool)));
  return { title: "Which tool should it call?", groups };
}

/** Asks for a new step that reads this one. It goes after a parallel group, whose branches can't read one another. */
export function askReader(store: PipelineStore, placed: PlacedStep): ReturnType<PaletteAction> {
  const { at, groups } = placed;
  const kept = groups.findLastIndex(({ type }) => type === "forEach") + 2;
  return askField(store, placed, (placeholder) => askStep(store, gapAfter(at.slice(0, 2 * kept)), placeholder));
}

/** Asks which field of a step's output to use. The question is skipped if there are fewer than two. */
export function askField(store: PipelineStore, { step, key }: PlacedStep, then: OnPick<string>) {
  const fields = outputFields(step, store.getState().samples.outputs.get(key));
  if (fields.length < 2) return then(fields[0]?.placeholder ?? `{{steps.${step.id}}}`);
  const choices = fields.map(
    ({ title, path, placeholder, description, sample }): Choice => ({
      kind: nodeKindOf(step),
      label: title,
      code: path,
      description: sample === undefined ? description : excerpt(asText(sample)),
      pick: () => then(placeholder),
    }),
  );
  return { title: `Which field of ${step.id}?`, groups: [{ heading: "Its output", choices }] };
}

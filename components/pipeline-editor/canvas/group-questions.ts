import type { Choice, Question } from "@/components/canvas/commands";
import type { PipelineStore } from "@/components/pipeline-editor/pipeline-store";
import { nodeKindOf } from "@/components/pipelines/step-icons";
import type { SourceField } from "@/lib/core/catalog/source-fields";
import type { Path } from "@/lib/core/json";
import type { Edit } from "@/lib/core/spec/edit/apply-edits";
import { isGroup } from "@/lib/core/spec/pipeline/step";
import { type PlacedStep, placedSteps } from "@/lib/core/spec/pipeline/step-tree";
import { conditionPathOf } from "@/lib/core/spec/pipeline-graph/follow-renames";
import { moveStep, whyMoveRefused, wrapStep } from "@/lib/core/spec/pipeline-graph/move-gestures";
import { gapAtEnd, gapBefore } from "@/lib/core/spec/pipeline-graph/parts";
import { listsAmong, sourcesAt } from "@/lib/core/spec/pipeline-graph/step-sources";
import { startsWith } from "@/lib/core/spec/reader/tree";
import { flowChoices, make } from "./questions";

function fieldChoice(kind: Choice["kind"], { title, path, description }: SourceField, pick: Choice["pick"]): Choice {
  return { kind, label: title, code: path, description, pick };
}

/** Asks what to wrap the step in, and for a loop, which list it goes through. */
export function askGroup(store: PipelineStore, placed: PlacedStep): Question {
  const { pipeline, samples } = store.getState();
  const wrap = (type: "forEach" | "parallel", items?: string) =>
    make(store, (now) => wrapStep(now, placed.at, type, items));
  const lists = listsAmong(sourcesAt(pipeline, placed, samples)).map((field) =>
    fieldChoice("loop", field, () => wrap("forEach", field.placeholder)),
  );
  const other: Choice = {
    kind: "loop",
    label: "Another list",
    description: "Type it in the form.",
    pick: () => wrap("forEach"),
  };
  const askList = (): Question => ({
    title: "For each item of which list?",
    groups: [{ heading: "Lists", choices: [...lists, other] }],
  });
  const choices = [
    { ...flowChoices.forEach, pick: lists.length > 0 ? askList : other.pick },
    { ...flowChoices.parallel, pick: () => wrap("parallel") },
  ];
  return { title: `Wrap ${placed.step.id} in`, groups: [{ heading: "Groups", choices }] };
}

/** Asks where to move a step: to the end of the main steps, of a group, or of the `onFailure` steps. */
export function askMoveTarget(store: PipelineStore, { step, at }: PlacedStep): Question {
  const { pipeline } = store.getState();
  const groups = placedSteps(pipeline).filter((placed) => isGroup(placed.step) && !startsWith(placed.at, at));
  const places: { list: Path; kind: Choice["kind"]; label: string }[] = [
    { list: ["steps"], kind: "end", label: "The main steps" },
    ...groups.map(({ step, at, key }) => ({ list: [...at, "steps"], kind: nodeKindOf(step), label: key })),
    { list: ["onFailure"], kind: "failure", label: "On failure" },
  ];
  const choices = places
    .filter(({ list }) => String(list) !== String(gapBefore(at).list))
    .map(({ list, kind, label }): Choice => {
      const to = gapAtEnd(pipeline, list);
      const pick = () => make(store, (now) => moveStep(now, at, to));
      return { kind, label, description: "As the last step there.", refusal: whyMoveRefused(pipeline, at, to), pick };
    });
  return { title: `Move ${step.id} to`, groups: [{ heading: "Places", choices }] };
}

/** Asks for a field, and sets the step's `if` to it. The user can extend that to a comparison in the step's form. */
export function askCondition(store: PipelineStore, placed: PlacedStep): Question {
  const { pipeline, samples } = store.getState();
  const path = [...placed.at, "if"];
  const write = (edit: Edit) => make(store, () => ({ edits: [edit], select: placed.at }));
  const sources = sourcesAt(pipeline, placed, samples).filter(({ isRare }) => !isRare);
  const groups = [...new Set(sources.map(({ group }) => group))].map((heading) => ({
    heading,
    choices: sources
      .filter(({ group }) => group === heading)
      .map((field) =>
        fieldChoice("condition", field, () => write({ type: "set", path, value: conditionPathOf(field.path) })),
      ),
  }));
  const always: Choice = {
    kind: "condition",
    label: "Always",
    description: "No condition.",
    pick: () => write({ type: "remove", path }),
  };
  return {
    title: `Run ${placed.step.id} only if this is true or not empty`,
    groups: [...groups, { heading: "Or", choices: [always] }],
  };
}

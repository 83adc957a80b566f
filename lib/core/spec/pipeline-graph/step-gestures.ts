import { paramName } from "@/lib/core/catalog/params";
import type { ToolDeclaration } from "@/lib/core/catalog/tool";
import { formFields, likeliestParam } from "@/lib/core/forms/form-fields";
import { freeName } from "@/lib/core/ids";
import { asText, type Json, type JsonObject, type Path, valueAt } from "@/lib/core/json";
import { limits } from "@/lib/core/limits";
import type { Edit } from "@/lib/core/spec/edit/apply-edits";
import { type GestureResult, refuse } from "@/lib/core/spec/graph/gesture-result";
import { type PipelineStep, type StepKind, stepKindOf, stepSchema } from "@/lib/core/spec/pipeline/step";
import { type PlacedStep, placedSteps, stepsInScope } from "@/lib/core/spec/pipeline/step-tree";
import { followRenames, withStepIds } from "./follow-renames";
import { type Gap, gapBefore, listAt, type StepLists } from "./parts";
import { stepNameOf, toolOfStep } from "./read-unchecked";

export type StepChoice = ToolDeclaration | Exclude<StepKind, "tool">;

/** Adds a step at a gap. `reading` is a placeholder to put in the new step's main input. */
export function addStep(
  pipeline: StepLists,
  { list, index }: Gap,
  choice: StepChoice,
  reading?: string,
): GestureResult {
  refuse(whyTooManySteps(pipeline, 1) ?? whyTooDeep(list, choice));
  const value = newStep(pipeline, choice, reading) as Json;
  return { edits: [{ type: "insert", path: list, index, value }], select: [...list, index] };
}

function newStep(pipeline: StepLists, choice: StepChoice, reading: string | undefined): PipelineStep {
  const fresh = (stem: string) => freeName(stem, idsOf(pipeline));
  if (choice === "template") return { id: fresh("compose"), type: choice, template: reading ?? "" };
  if (choice === "approval") return { id: fresh("approve"), type: choice, message: reading ?? "Go on?" };
  if (choice === "forEach" || choice === "parallel") return { ...newGroup(pipeline, choice, reading), steps: [] };
  const step = { id: fresh(stemOf(choice)), toolName: stepNameOf(choice) };
  const [, key] = likeliestInputOf(step) ?? [];
  return key && reading ? { ...step, args: { [key]: reading } } : step;
}

/** A group that has no `steps` yet. `items` is a placeholder for a loop to go through. */
export function newGroup(pipeline: StepLists, type: "forEach" | "parallel", items?: string): PipelineStep {
  const id = freeName(type === "forEach" ? "each" : "together", idsOf(pipeline));
  return type === "forEach" ? { id, type, items: items ?? "" } : { id, type };
}

/** Why a new group in this list would be nested too deeply, if it would. */
export function whyTooDeep(list: Path, choice: StepChoice): string | undefined {
  const depth = list.filter((key) => typeof key === "number").length;
  const isTooDeep = (choice === "forEach" || choice === "parallel") && depth >= limits.groupDepth;
  return isTooDeep ? `Loops and parallel groups go ${limits.groupDepth} deep at most.` : undefined;
}

/** Duplicates a step. The branches of a parallel group get new ids too, since later steps read them by id. */
export function duplicateStep(pipeline: StepLists, { step, at }: PlacedStep): GestureResult {
  const { list, index } = gapBefore(at);
  const select = [...list, index + 1];
  const copied = placedSteps({ steps: [step] }).map((placed) => ({
    ...placed,
    at: [...select, ...placed.at.slice(2)],
  }));
  refuse(whyTooManySteps(pipeline, copied.length));
  const taken = idsOf(pipeline);
  const ids = new Map<PipelineStep, string>();
  for (const each of stepsInScope([step])) ids.set(each, freeName(`${each.id}_copy`, [...taken, ...ids.values()]));
  const naming = copied.flatMap(({ step, at }): Edit[] => {
    const value = ids.get(step);
    return value ? [{ type: "set", path: [...at, "id"], value }] : [];
  });
  return { edits: [{ type: "duplicate", path: at }, ...naming, ...followRenames(copied, withStepIds(ids))], select };
}

/** Removes a step, or a group with all of its steps. */
export function removeStep(pipeline: StepLists, at: Path): GestureResult {
  const { list, index } = gapBefore(at);
  const isOnly = listAt(pipeline, list).length === 1;
  if (isOnly && list.length === 1) return { edits: [{ type: "remove", path: list }], select: null };
  const select = isOnly ? list.slice(0, -1) : [...list, Math.max(index - 1, 0)];
  return { edits: [{ type: "remove", path: at }], select };
}

/**
 * Why the step at `at` can't have this id, if it can't. Steps may share an id only in separate scopes, such as two
 * loops.
 */
export function whyIdRefused(pipeline: StepLists, at: Path, id: string): string | undefined {
  const all = placedSteps(pipeline);
  const own = all.find((placed) => String(placed.at) === String(at));
  const sees = ({ groups, earlier }: PlacedStep, { step }: PlacedStep) =>
    groups.includes(step) || earlier.some((each) => each.step === step);
  const loopsOf = ({ key }: PlacedStep) => String(key.split(".").slice(0, -1));
  const clashes = (other: PlacedStep) =>
    own && other !== own && (loopsOf(own) === loopsOf(other) || sees(own, other) || sees(other, own));
  if (all.some((other) => other.step.id === id && clashes(other))) return "Another step has this id.";
  return stepSchema.shape.id.safeParse(id).error?.issues[0]?.message;
}

/** Renames a step, and updates the placeholders and conditions that read it. */
export function renameStep(pipeline: StepLists, at: Path, id: string): GestureResult {
  refuse(whyIdRefused(pipeline, at, id));
  const all = placedSteps(pipeline);
  const renamed = all.filter((placed) => String(placed.at) === String(at));
  const followers = followRenames(all, withStepIds(new Map(renamed.map(({ step }) => [step, id]))));
  return { edits: [{ type: "set", path: [...at, "id"], value: id }, ...followers], select: at };
}

/** The edits that make every step read an input by its new name. */
export function followInput(pipeline: StepLists, from: string, to: string): Edit[] {
  return followRenames(placedSteps(pipeline), (reads) =>
    reads[0] === "inputs" && reads[1] === from ? reads.with(1, to) : reads,
  );
}

/** Changes a step's tool, and keeps the arguments that the new tool also takes. */
export function changeTool({ step, at }: PlacedStep, tool: ToolDeclaration): GestureResult {
  const taken = formFields(tool.input, undefined).map(({ key }) => key);
  const unknown = Object.keys(step.args ?? {}).filter((key) => !taken.includes(paramName(tool, key)));
  const edits: Edit[] = [
    { type: "set", path: [...at, "toolName"], value: stepNameOf(tool) },
    ...unknown.map((key): Edit => ({ type: "remove", path: [...at, "args", key] })),
  ];
  return { edits, select: at };
}

/** Adds a placeholder to the text at `inputPath`, as a paragraph of its own. For a loop, it replaces the list. */
export function addPlaceholder({ step, at }: PlacedStep, inputPath: Path, placeholder: string): GestureResult {
  const old = step.type === "forEach" ? "" : textAt(step, inputPath).trimEnd();
  const value = old ? `${old}\n\n${placeholder}` : placeholder;
  return { edits: [{ type: "set", path: [...at, ...inputPath], value }], select: at };
}

/** The path within a step of the input that most likely takes another step's output. */
export function likeliestInputOf(step: PipelineStep): Path | undefined {
  const kind = stepKindOf(step);
  if (kind !== "tool")
    return { template: ["template"], approval: ["message"], forEach: ["items"], parallel: undefined }[kind];
  const tool = toolOfStep(step);
  const param = tool && likeliestParam(formFields(tool.input, undefined));
  return param && ["args", Object.keys(step.args ?? {}).find((key) => paramName(tool, key) === param.key) ?? param.key];
}

function textAt(step: PipelineStep, path: Path): string {
  return asText(valueAt(step as JsonObject, path) ?? "");
}

/** Why `added` more steps would pass the limit on a pipeline's steps, if they would. */
export function whyTooManySteps(pipeline: StepLists, added: number): string | undefined {
  const fits = placedSteps(pipeline).length + added <= limits.pipelineSteps;
  return fits ? undefined : `A pipeline has ${limits.pipelineSteps} steps at most.`;
}

const stems = new Map([
  ["read_agent_output", "read"],
  ["create_agent", "agent"],
  ["send_instructions_to_agent", "ask"],
  ["generate_image", "draw"],
]);

/** The start of a new step's id. It is short, since every placeholder that reads the step repeats it. */
function stemOf({ id }: ToolDeclaration): string {
  const name = id.split(".").at(-1) ?? id;
  return stems.get(name) ?? name.replace(/_(to_)?user$/, "");
}

function idsOf(pipeline: StepLists): string[] {
  return placedSteps(pipeline).map(({ step }) => step.id);
}

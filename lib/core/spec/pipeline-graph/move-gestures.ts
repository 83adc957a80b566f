import type { Json, Path } from "@/lib/core/json";
import { limits } from "@/lib/core/limits";
import type { Edit } from "@/lib/core/spec/edit/apply-edits";
import { type GestureResult, refuse } from "@/lib/core/spec/graph/gesture-result";
import { pathsReadBy } from "@/lib/core/spec/pipeline/references";
import { isGroup, type PipelineStep } from "@/lib/core/spec/pipeline/step";
import { type PlacedStep, placedSteps } from "@/lib/core/spec/pipeline/step-tree";
import { startsWith } from "@/lib/core/spec/reader/tree";
import { stepNamed } from "./follow-renames";
import { type Gap, gapAfter, gapBefore, listAt, type StepLists } from "./parts";
import { newGroup, whyTooManySteps } from "./step-gestures";

/** Moves a step to a gap of any list. The gap is counted with the step still in its old place. */
export function moveStep(pipeline: StepLists, from: Path, to: Gap): GestureResult {
  const { reason, select } = simulateMove(pipeline, from, to);
  refuse(reason);
  const { list, index } = gapBefore(from);
  const isSameList = String(list) === String(to.list);
  const place = isSameList && to.index > index ? to.index - 1 : to.index;
  const edits: Edit[] = [{ type: "move", path: from, to: to.list, index: place }];
  const leavesNone = String(list) === "onFailure" && !isSameList && pipeline.onFailure?.length === 1;
  return { edits: leavesNone ? [...edits, { type: "remove", path: list }] : edits, select };
}

export function whyMoveRefused(pipeline: StepLists, from: Path, to: Gap): string | undefined {
  return simulateMove(pipeline, from, to).reason;
}

function simulateMove(pipeline: StepLists, from: Path, to: Gap) {
  if (startsWith(to.list, from)) return { reason: "A group can't move into itself.", select: from };
  return simulate(pipeline, (copy) => {
    const { list, index } = gapBefore(from);
    const [source, target] = [listAt(copy, list), listAt(copy, to.list)];
    const moved = source.splice(index, 1);
    target.splice(source === target && to.index > index ? to.index - 1 : to.index, 0, ...moved);
    return moved[0];
  });
}

/** Puts a new loop or parallel group in the step's place, with the step inside it. */
export function wrapStep(pipeline: StepLists, at: Path, type: "forEach" | "parallel", items?: string): GestureResult {
  refuse(whyTooManySteps(pipeline, 1));
  const { list, index } = gapBefore(at);
  const group = newGroup(pipeline, type, items);
  const { reason } = simulate(pipeline, (copy) => {
    const steps = listAt(copy, list);
    steps.splice(index, 1, { ...group, steps: steps.slice(index, index + 1) });
    return undefined;
  });
  refuse(reason);
  const edits: Edit[] = [
    { type: "insert", path: list, index, value: group as Json },
    { type: "move", path: [...list, index + 1], to: [...at, "steps"] },
  ];
  return { edits, select: at };
}

/** Removes a group, and leaves its steps in its place. */
export function unwrapGroup(pipeline: StepLists, at: Path): GestureResult {
  const { list, index } = gapAfter(at);
  const inner = listAt(pipeline, [...at, "steps"]);
  const { reason } = simulate(pipeline, (copy) => {
    listAt(copy, list).splice(index - 1, 1, ...listAt(copy, [...at, "steps"]));
    return undefined;
  });
  refuse(reason);
  const moves = inner.map((_, n): Edit => ({ type: "move", path: [...at, "steps", 0], to: list, index: index + n }));
  return { edits: [...moves, { type: "remove", path: at }], select: inner.length > 0 ? at : null };
}

/**
 * Applies `rearrange` to a copy of the steps, and returns the first new problem that it causes as `reason`. `rearrange`
 * returns the step to select.
 */
function simulate(pipeline: StepLists, rearrange: (copy: StepLists) => PipelineStep | undefined) {
  const copy = { steps: pipeline.steps.map(copyOf), onFailure: (pipeline.onFailure ?? []).map(copyOf) };
  const before = placedSteps(copy);
  const known = new Map(before.map((placed) => [placed.step, problemsOf(placed, before)]));
  const selected = rearrange(copy);
  const after = placedSteps(copy);
  const reasons = after.flatMap((placed) =>
    [...problemsOf(placed, after)].flatMap(([problem, reason]) => (known.get(placed.step)?.has(problem) ? [] : reason)),
  );
  return { reason: reasons[0], select: after.find(({ step }) => step === selected)?.at ?? null };
}

function copyOf(step: PipelineStep): PipelineStep {
  return isGroup(step) ? { ...step, steps: (step.steps ?? []).map(copyOf) } : { ...step };
}

/**
 * The problems caused by a step's position. Each has a key that doesn't depend on the position, so they can be
 * compared.
 */
function problemsOf(placed: PlacedStep, all: PlacedStep[]): Map<string, string> {
  const { step, key, groups, earlier, isOnFailure } = placed;
  const found = new Map<string, string>();
  if (isGroup(step) && groups.length >= limits.groupDepth) {
    found.set("depth", `Loops and parallel groups go ${limits.groupDepth} deep at most.`);
  }
  const visible = [...groups, ...earlier.map((each) => each.step)];
  if (visible.some(({ id }) => id === step.id) || all.some((other) => other !== placed && other.key === key)) {
    found.set("id", `Another step there has the id ${step.id}. Rename one of them first.`);
  }
  for (const { reads } of pathsReadBy(step)) {
    const [root, id = "", field] = reads;
    if (root === "steps" && !stepNamed(id, placed)) found.set(`steps.${id}`, whyUnreadable(id, placed, all));
    const isOwnLoop = root === "steps" && groups.some((group) => group.type === "forEach" && group.id === id);
    if (root === "steps" && isOwnLoop !== (field === "item" || field === "index") && isLoop(stepNamed(id, placed))) {
      const place = isOwnLoop ? "run after it" : "stay inside it";
      found.set(`steps.${id}.${field}`, `${step.id} reads the ${field ?? "output"} of ${id}, so it has to ${place}.`);
    }
    if ((root === "item" || root === "index") && !groups.some(isLoop)) {
      found.set(root, `${step.id} reads the loop's ${root}, so it has to stay inside the loop.`);
    }
    if (root === "error" && !isOnFailure) found.set(root, `${step.id} reads the error, so it can run only on failure.`);
  }
  return found;
}

function isLoop(step: PipelineStep | undefined): boolean {
  return step?.type === "forEach";
}

function whyUnreadable(id: string, { step, groups }: PlacedStep, all: PlacedStep[]): string {
  const source = all.find((other) => other.step.id === id);
  const reads = `${step.id} reads the output of ${id}`;
  if (!source) return `${reads}. Change that first.`;
  const isInOtherLoop = source.groups.some((group) => isLoop(group) && !groups.includes(group));
  return isInOtherLoop ? `${reads}, which it can't do from outside a loop.` : `${reads}, so it has to run after it.`;
}

import type { Path } from "@/lib/core/json";
import { isGroup, type PipelineStep } from "./step";

/** A step with its position in its pipeline. */
export interface PlacedStep {
  step: PipelineStep;
  /** Where it is in the file, such as `["steps", 1, "steps", 0]`. */
  at: Path;
  /** Its id after those of the loops around it, such as `check.ask`. No two steps of a valid pipeline share one. */
  key: string;
  /** The groups that it is inside, the outermost first. */
  groups: PipelineStep[];
  /** The steps whose output it can read, in the order of the file. */
  earlier: EarlierStep[];
  isOnFailure: boolean;
}

export interface EarlierStep {
  step: PipelineStep;
  /** Whether this step may have no output when the step that reads it runs. */
  mayBeSkipped: boolean;
}

/** Every step of a pipeline in the order of the file, each group before the steps inside it. */
export function placedSteps(pipeline: { steps: PipelineStep[]; onFailure?: PipelineStep[] }): PlacedStep[] {
  const { steps, onFailure = [] } = pipeline;
  const unsure = stepsInScope(steps).map((step) => ({ step, mayBeSkipped: true }));
  return [
    ...place(steps, { at: ["steps"], groups: [], earlier: [], isOnFailure: false }),
    ...place(onFailure, { at: ["onFailure"], groups: [], earlier: unsure, isOnFailure: true }),
  ];
}

function place(steps: PipelineStep[], list: Omit<PlacedStep, "step" | "key">): PlacedStep[] {
  const { groups } = list;
  const loopIds = groups.filter(({ type }) => type === "forEach").map(({ id }) => id);
  let { earlier } = list;
  return steps.flatMap((step, index) => {
    const placed = { ...list, step, earlier, at: [...list.at, index], key: [...loopIds, step.id].join(".") };
    // The branches of a `parallel` can't read one another.
    if (groups.at(-1)?.type !== "parallel") earlier = [...earlier, ...readableAfter(step, false)];
    if (!isGroup(step)) return [placed];
    return [placed, ...place(step.steps ?? [], { ...placed, at: [...placed.at, "steps"], groups: [...groups, step] })];
  });
}

function readableAfter(step: PipelineStep, isInOptionalGroup: boolean): EarlierStep[] {
  const mayBeSkipped = isInOptionalGroup || step.if !== undefined;
  const branches = step.type === "parallel" ? (step.steps ?? []) : [];
  return [
    { step, mayBeSkipped },
    ...branches.flatMap((branch) => readableAfter(branch, mayBeSkipped || Boolean(step.continueOnError))),
  ];
}

/**
 * These steps, plus the branches of each `parallel` among them. Unlike a loop's steps, these are all read by bare id.
 */
export function stepsInScope(steps: PipelineStep[]): PipelineStep[] {
  return steps.flatMap((step) => [step, ...(step.type === "parallel" ? stepsInScope(step.steps ?? []) : [])]);
}

/** How many of these steps count toward a run's limit on calls. Groups and the steps inside loops are not counted. */
export function countCalls(steps: PipelineStep[]): number {
  return stepsInScope(steps).filter((step) => !isGroup(step)).length;
}

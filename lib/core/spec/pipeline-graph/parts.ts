import type { Path } from "@/lib/core/json";
import type { Pipeline, PipelineStep } from "@/lib/core/spec/pipeline/pipeline";
import { type PlacedStep, placedSteps } from "@/lib/core/spec/pipeline/step-tree";

/** The two lists of steps that a pipeline has. */
export type StepLists = Pick<Pipeline, "steps" | "onFailure">;

/** A position in a list of steps: before the step at `index`, or after the last. */
export interface Gap {
  /** Such as `["steps", 1, "steps"]`. */
  list: Path;
  index: number;
}

/**
 * Names the part of a pipeline that a path in its file is about, which is also the id of that part's node. It is
 * `webhook`, `inputs`, `onFailure`, `trigger` for the schedule and the other settings, or a step's path, such as
 * `steps.1.steps.0`. A step goes by its path since ids can be repeated while they are being typed.
 */
export function partAt(path: Path): string | undefined {
  const [key] = path;
  if (key === undefined) return undefined;
  if (key === "trigger") return "webhook";
  if (key === "inputs") return key;
  if (key !== "steps" && key !== "onFailure") return "trigger";
  let end = 0;
  while (typeof path[end + 1] === "number" && (end === 0 || path[end] === "steps")) end += 2;
  if (end > 0) return path.slice(0, end).join(".");
  return key === "onFailure" ? key : undefined;
}

/** The step that `partAt` gives this name, if there is one. */
export function stepOfPart(pipeline: StepLists, part: string | undefined): PlacedStep | undefined {
  return placedSteps(pipeline).find(({ at }) => partAt(at) === part);
}

/** The list of steps at a path. If the list exists, this is the pipeline's own array and not a copy. */
export function listAt(pipeline: StepLists, [root, ...rest]: Path): PipelineStep[] {
  const top = (root === "onFailure" ? pipeline.onFailure : pipeline.steps) ?? [];
  return rest.reduce((list, key) => (typeof key === "number" ? (list[key]?.steps ?? []) : list), top);
}

export function gapBefore(at: Path): Gap {
  return { list: at.slice(0, -1), index: Number(at.at(-1)) };
}

export function gapAfter(at: Path): Gap {
  return { list: at.slice(0, -1), index: Number(at.at(-1)) + 1 };
}

export function gapAtEnd(pipeline: StepLists, list: Path): Gap {
  return { list, index: listAt(pipeline, list).length };
}

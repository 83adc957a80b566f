import type { RunView, StatusCounts, StepStatus, StepView } from "@/lib/core/events/run-view";

/** The outcome of a step in a run. One outside every loop has a `view`, and one inside has `counts` over all items. */
export interface NodeOutcome {
  status: StepStatus;
  view?: StepView;
  counts?: StatusCounts;
}

/** These steps, each followed by its branches. */
export function withBranches(views: StepView[]): StepView[] {
  return views.flatMap((view) => [view, ...withBranches(view.steps ?? [])]);
}

const statusesByPriority: StepStatus[] = ["waiting", "running", "failed", "cancelled", "succeeded", "queued"];

/** The outcome of each step, by `PlacedStep.key`. A step in a loop has one entry, however many items there are. */
export function outcomesOf(run: Pick<RunView, "steps" | "onFailure">): Map<string, NodeOutcome> {
  const outcomes = new Map<string, NodeOutcome>();
  for (const view of withBranches([...run.steps, ...run.onFailure])) {
    outcomes.set(view.id, { status: view.status, view });
    for (const [key, counts] of Object.entries(view.progress?.steps ?? {})) {
      outcomes.set(key, { status: statusesByPriority.find((status) => counts[status]) ?? "skipped", counts });
    }
  }
  return outcomes;
}

/** The key of the step at a path: `check.ask` for `check[3].ask`. */
export function keyOfPath(path: string): string {
  return path.replace(/\[\d+\]/g, "");
}

/** The path or key of the step to look at first: one that waits for a person, failed or is running, or else the last. */
export function stepOfInterest(run: Pick<RunView, "steps" | "onFailure" | "stoppedAt">): string | undefined {
  const outcomes = [...outcomesOf(run)];
  const [waiting] = outcomes.findLast(([, { status }]) => status === "waiting") ?? [];
  const views = withBranches([...run.steps, ...run.onFailure]).filter(({ kind }) => kind !== "parallel");
  const notable =
    views.find(({ status }) => status === "running") ??
    views.find(({ status, progress }) => status === "failed" || progress?.items.failed) ??
    views.findLast(({ status }) => status === "succeeded");
  return waiting ?? run.stoppedAt ?? (notable ?? views[0])?.path;
}

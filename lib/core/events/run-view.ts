import type { Json, JsonObject } from "@/lib/core/json";
import type { Approvers } from "@/lib/core/spec/approvers";
import type { PipelineStep, StepKind } from "@/lib/core/spec/pipeline/step";
import type { RunEnding, RunEventData } from "./run-events";

/** `waiting` is for a person's approval, as in a chat. */
export type RunStatus = "queued" | "running" | "waiting" | RunEnding;
export type StepStatus = RunStatus | "skipped";

export function hasEnded(status: StepStatus): boolean {
  return status !== "queued" && status !== "running" && status !== "waiting";
}

export interface StepView {
  id: string;
  /** Its id, after the loop items that it is in: `check[3].ask`. A `parallel` adds nothing to it. */
  path: string;
  kind: StepKind;
  /** Null unless it calls a tool. */
  toolName: string | null;
  status: StepStatus;
  /** Why it is `skipped`: its `if` was false, or the run never reached it. */
  skipped: "condition" | "unreached" | null;
  /** The arguments of its last attempt, rendered and as hooks left them. */
  input: JsonObject | null;
  output: Json;
  error: string | null;
  /** What hooks and rules said while it ran. */
  notes: string[];
  attempts: number;
  callId: string | null;
  startedAt: string | null;
  ms: number | null;
  waitingFor: "approval" | "agent" | "retry" | null;
  approvalId: string | null;
  /** Who must answer that approval, where it is not the run's own user. */
  approvers: Approvers | null;
  retryAt: string | null;
  /** The step did not run again: its output was reused from the run that this one retries. */
  kept: boolean;
  /** The branches of a `parallel`. */
  steps?: StepView[];
  /** Set once a `forEach` has its items, which are read a page at a time. */
  progress?: LoopProgress;
}

/** How many items or steps have each status. A status that none has is left out. */
export type StatusCounts = Partial<Record<StepStatus, number>>;

export interface LoopProgress {
  total: number;
  items: StatusCounts;
  /** For each step inside the loop, over all items. The key is that of `PlacedStep`, such as `check.ask`. */
  steps: Record<string, StatusCounts>;
}

/** One item of a `forEach`. */
export interface ItemView {
  index: number;
  item: Json;
  status: StepStatus;
  /** The error of the step at which the item failed. */
  error: string | null;
  startedAt: string | null;
  ms: number | null;
  steps: StepView[];
}

export interface ItemPage {
  /** Failed items first, then those that wait or run, then the rest, each in the order of the list. */
  items: ItemView[];
  hasMore: boolean;
}

type Hidden = "steps" | "onFailure" | "kept" | "keptSteps" | "askerId" | "tried";

export interface RunView extends Omit<RunEventData["run.created"], Hidden> {
  status: RunStatus;
  error: string | null;
  createdAt: string | null;
  endedAt: string | null;
  sessionId: string | null;
  /** The id of this run's retry. It is looked up, since this run's events don't contain it. */
  rerunId?: string | null;
  /** The saved pipeline's current version, where the run can be run again and that is newer than its own. */
  latestVersion?: number | null;
  /** The path of the innermost step at which the run failed or was cancelled. */
  stoppedAt: string | null;
  /** The steps as they were written. */
  definition: PipelineStep[];
  steps: StepView[];
  /** The same for the `onFailure` steps. */
  onFailureDefinition: PipelineStep[];
  onFailure: StepView[];
}

import type { Timing } from "@/lib/core/spec/pipeline/pipeline";
import type { RunAgent, Trigger } from "./run-events";
import type { RunStatus } from "./run-view";

/** A line of a list of runs. Here and below, times are ISO text. */
export interface RunSummary {
  runId: string;
  name: string;
  status: RunStatus;
  error: string | null;
  trigger: Trigger;
  scheduleId: string | null;
  pipelineId: string | null;
  dueAt: string | null;
  createdAt: string;
  endedAt: string | null;
}

export type ScheduleStatus = "active" | "paused" | "finished";

export interface ScheduleView {
  scheduleId: string;
  name: string;
  status: ScheduleStatus;
  /** The timing as the user wrote it. */
  timing: Timing;
  /** When its timing was last set, which is what a delay counts from. */
  timedAt: string;
  nextRunAt: string | null;
  runsStarted: number;
  /** Null for a schedule that never ends. */
  runsLeft: number | null;
  /** The agent that made it, and that it runs as. Null when the person did. */
  agent: RunAgent | null;
  /** The saved pipeline whose text it follows. */
  pipelineId: string | null;
  createdAt: string;
}

export interface SkippedSlot {
  dueAt: string;
  /** `overlap` when an earlier run was still going, and `downtime` when no worker was. */
  reason: "overlap" | "downtime";
  /** After a very long downtime, the last listed slot also represents all those up to this one. */
  through: string | null;
}

export interface SavedPipeline {
  id: string;
  name: string;
  version: number;
  updatedAt: string;
  schedule: ScheduleView | null;
}

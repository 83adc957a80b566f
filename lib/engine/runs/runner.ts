import type { RunEventData } from "@/lib/core/events/run-events";
import type { RunState } from "@/lib/core/events/run-state";
import type { StepNode } from "@/lib/core/events/run-tree";
import { type Context, type Progress, suspended } from "@/lib/engine/context/context";
import type { StreamLog } from "@/lib/store/log/stream-log";
import { wake } from "@/lib/store/log/streams";

/** What every kind of step needs while a worker advances a run. */
export interface Runner {
  run: RunState;
  log: StreamLog;
  /** Aborts when the run is cancelled, the worker stops, or a group around the step times out. */
  signal: AbortSignal;
  contextFor(node: StepNode): Context;
  /** Runs steps in order. A group uses this for the steps inside it. */
  takeSteps(steps: StepNode[], runner: Runner): Promise<Progress>;
}

export type StepEnding = Omit<RunEventData["step.finished"], "stepId">;

/** A step either ends, or waits for something that will wake the run. */
export type StepProgress = StepEnding | typeof suspended;

export function isSuspended(outcome: StepProgress): outcome is typeof suspended {
  return "type" in outcome;
}

export function failed(error: string): StepEnding {
  return { status: "failed", error };
}

/** Has the run woken at `time` for this step. Asking again replaces the step's earlier wake-up. */
export async function waitUntil(time: number, { state }: StepNode, { log }: Runner): Promise<typeof suspended> {
  await log.atomically((tx) => wake(tx, log.id, { at: new Date(time), key: `${log.id}/${state.path}` }));
  return suspended;
}

export function timeoutMessage({ written }: StepNode): string {
  return `It took longer than its timeout of ${written.timeout} s.`;
}

import type { Json, JsonObject } from "@/lib/core/json";
import { isTemplate, type PipelineStep } from "@/lib/core/spec/pipeline/pipeline";
import type { RunEnding, RunEventData } from "./run-events";
import type { NewEvent } from "./types";

/** `waiting` is for a person's approval, as in a chat. */
export type RunStatus = "queued" | "running" | "waiting" | RunEnding;
export type StepStatus = RunStatus | "skipped";

export interface StepView {
  id: string;
  /** Null for a template. */
  toolName: string | null;
  status: StepStatus;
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
  retryAt: string | null;
  /** Its output is that of the run that this one repeats. */
  kept: boolean;
}

export interface RunView extends Omit<RunEventData["run.created"], "steps" | "kept" | "askerId"> {
  status: RunStatus;
  error: string | null;
  createdAt: string | null;
  endedAt: string | null;
  sessionId: string | null;
  /** The run that goes on from this one. It is looked up, since this run's events don't hold it. */
  rerunId?: string | null;
  /** The steps as they were written. */
  definition: PipelineStep[];
  steps: StepView[];
}

export type StepCall = { tool: string; params: JsonObject; success: boolean };

type TimedEvent = NewEvent & { at?: string };

/** A run's events, folded. The runner goes on from it, and the API and the pages show it. */
export class RunState {
  readonly view: RunView;
  started: RunEventData["run.started"] | undefined;
  cancelled = false;
  /** The steps' calls that started, for the behaviour rules. */
  readonly calls: StepCall[] = [];

  constructor(
    readonly created: RunEventData["run.created"],
    at?: string,
  ) {
    const { steps, kept = [], askerId: _, ...about } = created;
    this.view = {
      ...about,
      ...{ status: "queued", error: null, createdAt: at ?? null, endedAt: null, sessionId: null },
      definition: steps,
      steps: steps.map((step, index) => stepViewOf(step, kept[index])),
    };
  }

  get isOver(): boolean {
    return hasEnded(this.view.status);
  }

  /** The first step that has not ended. */
  get step(): StepView | undefined {
    return this.view.steps.find(({ status }) => !hasEnded(status));
  }

  get outputs(): Map<string, Json> {
    return new Map(
      this.view.steps.filter(({ status }) => status === "succeeded").map(({ id, output }) => [id, output]),
    );
  }

  definitionOf(step: StepView): PipelineStep {
    return this.created.steps[this.view.steps.indexOf(step)] as PipelineStep;
  }

  apply(event: TimedEvent): void {
    const { view, step } = this;
    const { type, data, at = null } = event;
    if (this.isOver) return;
    if (type === "cancel.requested") this.cancelled = true;
    if (type === "run.started") {
      this.started = data;
      Object.assign(view, { status: "running", sessionId: data.sessionId ?? null });
    }
    if (type === "call.finished" && data.by.type === "step") {
      this.calls.push({ tool: data.tool, params: step?.input ?? {}, success: data.result.success });
    }
    if (type === "approval.requested") view.status = "waiting";
    if (type === "approval.decided") view.status = "running";
    if (type === "run.ended") {
      Object.assign(view, data, { endedAt: at });
      for (const rest of view.steps.filter(({ status }) => !hasEnded(status))) rest.status = "skipped";
    }
    if (step) Object.assign(step, progressOf(step, event));
  }
}

export function hasEnded(status: StepStatus): boolean {
  return status !== "queued" && status !== "running" && status !== "waiting";
}

const notWaiting = { waitingFor: null, approvalId: null, retryAt: null };

function stepViewOf(step: PipelineStep, kept: Json | undefined): StepView {
  return {
    id: step.id,
    toolName: isTemplate(step) ? null : (step.toolName ?? null),
    status: kept === undefined ? "queued" : "succeeded",
    output: kept ?? null,
    kept: kept !== undefined,
    ...{ input: null, error: null, notes: [], attempts: 0, callId: null, startedAt: null, ms: null, ...notWaiting },
  };
}

function progressOf(step: StepView, { type, data, at }: TimedEvent): Partial<StepView> {
  const isOwn = "callId" in data && data.callId === step.callId;
  switch (type) {
    case "step.started": {
      const startedAt = step.startedAt ?? at ?? null;
      const afresh = { output: null, error: null, ...notWaiting };
      return { ...afresh, status: "running", callId: data.callId, attempts: step.attempts + 1, startedAt };
    }
    case "approval.requested":
      return {
        status: "waiting",
        waitingFor: "approval",
        approvalId: data.approvalId,
        ...(isOwn && { input: data.params }),
      };
    case "approval.decided":
      return step.status === "waiting" ? { status: "running", ...notWaiting } : {};
    case "call.started":
    case "call.refused":
      return isOwn ? { input: data.params } : {};
    case "call.suspended":
      return { waitingFor: "agent" };
    case "call.finished":
      return { waitingFor: null, ...(isOwn && { output: data.result.data }) };
    case "message.injected":
      return { notes: [...step.notes, data.text] };
    case "step.postponed":
      return { waitingFor: "retry", retryAt: data.until, error: data.error };
    case "step.finished": {
      const { status, output = step.output, error = null, notes = [] } = data;
      const ms = at && step.startedAt ? Date.parse(at) - Date.parse(step.startedAt) : null;
      return { status, output, error, ms, notes: [...step.notes, ...notes], ...notWaiting };
    }
    default:
      return {};
  }
}

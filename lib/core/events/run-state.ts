import type { Json, JsonObject } from "@/lib/core/json";
import { isTemplate, type PipelineStep } from "@/lib/core/spec/pipeline/pipeline";
import { stepKindOf } from "@/lib/core/spec/pipeline/step";
import type { RunEventData } from "./run-events";
import { hasEnded, type RunView, type StepView } from "./run-view";
import type { NewEvent } from "./types";

export { hasEnded, type RunStatus, type RunView, type StepStatus, type StepView } from "./run-view";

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
      ...{ stoppedAt: null, onFailureDefinition: [], onFailure: [] },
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

const notWaiting = { waitingFor: null, approvalId: null, retryAt: null };

function stepViewOf(step: PipelineStep, kept: Json | undefined): StepView {
  return {
    ...{ id: step.id, path: step.id, kind: stepKindOf(step), skipped: null, approvers: null },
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

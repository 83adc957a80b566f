import { notWaiting, type StepNode } from "./run-tree";
import type { NewEvent } from "./types";

type State = StepNode["state"];

/** How an event that is about a step, its call or that call's hooks changes the step. */
export function progressOf(step: State, { type, data, at }: NewEvent & { at?: string }): Partial<State> {
  const isOwn = "callId" in data && data.callId === step.callId;
  switch (type) {
    case "step.started": {
      const startedAt = step.startedAt ?? at ?? null;
      const afresh = { output: null, error: null, ...notWaiting };
      return { ...afresh, status: "running", callId: data.callId, attempts: step.attempts + 1, startedAt };
    }
    case "approval.requested": {
      const { approvalId, approvers = null, params } = data;
      return { waitingFor: "approval", approvalId, approvers, ...(isOwn && { input: params }) };
    }
    case "approval.decided":
      return notWaiting;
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

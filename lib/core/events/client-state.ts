import { takesContext } from "@/lib/core/agents/agents";
import { requestIdOf, wholeActionIdOf } from "@/lib/core/ids";
import { limits } from "@/lib/core/limits";
import type { LocalDecision } from "@/lib/core/local/local-decision";
import { actionId } from "./planned-action";
import type { ClientKind, EventData, NewEvent } from "./types";

export type OpenRequest = EventData["client.asked"] & {
  cancelled: boolean;
  /** Whether it is the session's first request, which also sets the session up. */
  isFirst: boolean;
  /** The messages for the model that hooks and rules have produced during this request. */
  notes: EventData["message.injected"][];
};

type DeferredAction = EventData["action.deferred"] & { requestId: string; cancelled: boolean; local?: LocalDecision };

interface RunningCall {
  /** The client's own id for it. */
  ref: string;
  started: EventData["call.started"];
  /** Its result came with other arguments than those that were admitted. */
  isChanged?: true;
}

interface ApprovalForRetry {
  request: EventData["approval.requested"];
  answer?: EventData["approval.decided"];
  /** The call that the answer has decided. It is remembered until that call is answered, in case of a crash. */
  usedBy?: string;
}

/** The part of a stream's state that is about an outside agent. Such a session has requests where a chat has turns. */
export class ClientState {
  /** The kind of outside client. Unset for a chat. */
  kind: ClientKind | undefined;
  /** The session was imported from a transcript, so no hook ever fires in it. */
  isImported = false;
  /** The requests that are not yet answered, by id, oldest first. */
  readonly requests = new Map<string, OpenRequest>();
  /** The ids of requests that another process has forwarded, and that are not yet in the log. */
  readonly forwarded = new Set<string>();
  /** The hook actions that run after their requests have been answered, by action id, oldest first. */
  readonly deferred = new Map<string, DeferredAction>();
  /** The calls that the client is running itself, by id. */
  readonly running = new Map<string, RunningCall>();
  /** Requests for approval that outlive the call that made them, by id. */
  readonly approvalsForRetry = new Map<string, ApprovalForRetry>();
  /** Messages for the model that their own request's answer could not carry. They are sent with the next answer. */
  undeliveredNotes: EventData["message.injected"][] = [];
  hasAsked = false;
  /** The number of calls since the last prompt. */
  toolCalls = 0;

  /** Whether a request or a deferred action is unfinished. */
  get isBusy(): boolean {
    return this.requests.size + this.forwarded.size + this.deferred.size > 0;
  }

  /** The open request that led to the call, moment or action with this id. */
  requestBehind(id: string): OpenRequest | undefined {
    return this.requests.get(requestIdOf(id));
  }

  /** What the agent's machine decided about the request that led to this call, moment or action. */
  localDecisionBehind(id: string): LocalDecision | undefined {
    return (this.deferred.get(wholeActionIdOf(id)) ?? this.requestBehind(id))?.local;
  }

  /** Whether the request or the deferred action that a call belongs to has been told to stop. */
  isCancelled(callId: string): boolean {
    if (this.requestBehind(callId)?.cancelled) return true;
    const requestId = requestIdOf(callId);
    return [...this.deferred.values()].some((action) => action.cancelled && action.requestId === requestId);
  }

  /** The ids of the requests whose calls and plans are still needed. */
  unfinishedRequestIds(): Set<string> {
    const ofActions = [...this.deferred.values()].map(({ requestId }) => requestId);
    return new Set([...this.requests.keys(), ...this.running.keys(), ...ofActions]);
  }

  /**
   * Notes go out with the next answer when this one can't carry them: its agent takes no context with such a request, or
   * it refuses the session's first prompt.
   */
  private keepUndelivered({ requestId, refusal, earlierNotes }: EventData["client.answered"]): void {
    if (earlierNotes) this.undeliveredNotes = [];
    const request = this.requests.get(requestId);
    if (!request || !(refusal === undefined ? !takesContext(this.kind, request.type) : request.isFirst)) return;
    this.undeliveredNotes = [...this.undeliveredNotes, ...request.notes].slice(-limits.undeliveredNotes);
  }

  apply({ type, data }: NewEvent): void {
    switch (type) {
      case "session.created":
        this.kind = data.client;
        this.isImported = data.imported === true;
        break;
      case "client.forwarded":
        this.forwarded.add(data.forwardId);
        break;
      case "client.asked":
        this.forwarded.delete(data.forwardId ?? "");
        this.requests.set(data.requestId, { ...data, cancelled: false, isFirst: !this.hasAsked, notes: [] });
        this.hasAsked = true;
        if (data.type === "prompt") this.toolCalls = 0;
        if (data.type === "call") this.toolCalls += 1;
        break;
      case "approval.requested":
        if (data.forRetry) this.approvalsForRetry.set(data.approvalId, { request: data });
        break;
      case "approval.decided":
        if (data.decision === "expired" || data.decision === "withdrawn")
          this.approvalsForRetry.delete(data.approvalId);
        Object.assign(this.approvalsForRetry.get(data.approvalId) ?? {}, { answer: data });
        break;
      case "approval.used":
        Object.assign(this.approvalsForRetry.get(data.approvalId) ?? {}, { usedBy: data.callId });
        break;
      case "client.answered":
        for (const [id, { usedBy }] of this.approvalsForRetry) {
          if (usedBy === data.requestId) this.approvalsForRetry.delete(id);
        }
        this.keepUndelivered(data);
        this.requests.delete(data.requestId);
        this.forwarded.delete(data.requestId);
        break;
      case "action.deferred": {
        const local = this.requestBehind(data.momentId)?.local;
        const action = { ...data, requestId: requestIdOf(data.momentId), cancelled: false, local };
        this.deferred.set(actionId(data.momentId, data.hookId), action);
        break;
      }
      case "deferred.ended":
        this.deferred.delete(actionId(data.momentId, data.hookId));
        break;
      case "cancel.requested":
        for (const request of this.requests.values()) {
          request.cancelled ||= data.ref === undefined || (request.type === "call" && request.ref === data.ref);
        }
        if (data.ref === undefined) for (const action of this.deferred.values()) action.cancelled = true;
        break;
      case "message.injected": {
        const request = this.requestBehind(data.about ?? "");
        if (request) request.notes.push(data);
        else if (this.kind) this.undeliveredNotes = [...this.undeliveredNotes, data].slice(-limits.undeliveredNotes);
        break;
      }
      case "call.started": {
        const request = this.requests.get(data.callId);
        const admitted = this.running.get(data.callId);
        if (this.kind !== "mcp" && request?.type === "call") {
          this.running.set(data.callId, { ref: request.ref, started: data });
        } else if (admitted) admitted.isChanged = true;
        break;
      }
      case "call.finished":
        this.running.delete(data.callId);
    }
  }
}

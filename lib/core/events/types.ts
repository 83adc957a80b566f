import type { AgentId } from "@/lib/core/agents/agents";
import type { AgentReport } from "@/lib/core/catalog/agent-spawn";
import type { ToolResult } from "@/lib/core/catalog/tool";
import type { Json, JsonObject } from "@/lib/core/json";
import type { LocalDecision } from "@/lib/core/local/local-decision";
import type { MachineFacts } from "@/lib/core/meaning/meaning";
import type { Approvers } from "@/lib/core/spec/approvers";
import type { HookEvent } from "@/lib/core/spec/hooks/events";
import type { LateBoundText } from "@/lib/core/template/late-bound";
import type { AcceptedEvent, ActivatedTurn } from "./accepted-event";
import type { ModelErrorCode, ModelReply } from "./model";
import type { FiredHook, MessageRole, OnError, Placement } from "./planned-action";
import type { RunEventData, StepOrigin } from "./run-events";
import type { ServerEventData } from "./server-events";

/** Who asked for a call. */
export type Caller =
  | { type: "agent" }
  | { type: "hook"; hookId: string }
  | { type: "setup" }
  | { type: "channel"; provider: string }
  | { type: "step"; stepId: string };

/** The capability gates, by the names that stored events have. They are unrelated to a hook's `gate` action. */
export type CapabilityGate = "gate1_module" | "gate1_hidden" | "gate2_risk" | "gate4_policy" | "gate6_rate_limit";
export type Refuser =
  CapabilityGate | "unknown_tool" | "invalid_arguments" | "hook" | "rule" | "approval" | "cancelled";

export type CallEnding = "succeeded" | "failed" | "cancelled" | "interrupted";
export type TurnEnding = "completed" | "failed" | "cancelled";
export type StreamStatus = "idle" | "running" | "waiting";

export interface Failure {
  code: ModelErrorCode | "max_turns" | "hook" | "message_refused" | "not_set_up";
  message: string;
}

/** The numbers that conditions read, as they stood when a plan was made. */
export interface Counts {
  turn: number;
  /** The agent's calls in this turn. */
  tools: number;
  messages: number;
  tokens: number;
  /** The tokens that the model's view may take. */
  window: number;
  maxTurns: number;
  /** Tasks of the memory module that are not completed. */
  openTasks?: number;
}

/** How often a hook has fired, and when it last did, for `max_fires` and `cooldown`. */
export interface FireCount {
  fires: number;
  /** In milliseconds since 1970. */
  lastFiredAt: number | null;
}

/** Where the current work comes from. */
export interface Origin {
  /** The stream that records it, and that a tool must wake after waiting. */
  streamId: string;
  /** How deeply it is nested in sub-agents and pipelines. */
  depth: number;
  /** How many pipeline runs that hooks started lead up to it. */
  hookDepth?: number;
  /** Set for the call of a pipeline's step. */
  step?: StepOrigin;
  /** A person started it as a pipeline, so it reaches all of their chats. */
  byPerson: boolean;
  /** Set when an event from a channel led to it. */
  replyTo?: AcceptedEvent["replyTo"];
  /** It is a run that no chat's turn waits for. */
  isDetached?: boolean;
}

export type ClientKind = "mcp" | "custom" | AgentId;

/** An outside agent's notice that it is waiting for its user. */
export type Notification = { kind: "permission" | "question" | "idle"; message: string };

/** What an outside agent asks of Sluice. */
export type ClientRequest =
  /** `params` are as they came. `ref` is the client's own id for the call, and the request's id is Sluice's. */
  | { type: "call"; tool: string; params: JsonObject; ref: string }
  /** The client has run a call itself. The request has that call's id, and `call.finished` follows. */
  | { type: "result" }
  | { type: "prompt"; text: string }
  | ({ type: "input" } & Notification)
  /** `again` when a hook has already sent the agent back to work. */
  | { type: "stop"; text: string; again: boolean };

/** The step of a hook that queued a message. `isRetry` once a person has had the message sent again. */
export type NotifyAction = { actionId: string; momentId: string; hookId: string; isRetry?: true };

interface CallHeader {
  callId: string;
  tool: string;
  by: Caller;
}

/**
 * The data of each type of event. Stored events are never rewritten, so a field may be added but never changed or
 * removed.
 */
export interface EventData extends RunEventData, ServerEventData {
  /** The later events of an `imported` session come from an agent's transcript, and have the times that it gives. */
  "session.created": { appId: string; userId: string; parentId?: string; client?: ClientKind; imported?: true };
  "message.queued": {
    turnId: string;
    text: string;
    userId: string;
    /** Set when an agent or a pipeline sent it. Its limits can only lower the app's. */
    from?: { streamId: string; depth: number; hookDepth?: number; maxTurns?: number; timeout?: number };
    /** Set when it stands for an event from a channel. */
    activated?: ActivatedTurn;
  };
  /** A `message.queued` or an `event.dropped` with the same `turnId` follows. */
  "event.arrived": AcceptedEvent;
  "event.dropped": { turnId: string; reason: string };
  /** The only event in a channel provider's own stream. */
  "channel.opened": { appId: string; provider: string };
  /** A sub-agent has started on a turn or has ended it. `agent.heeded` follows once the hooks on that have run. */
  "agent.reported": { turnId: string; report: AgentReport };
  "agent.heeded": { reportId: string };
  /** A process that doesn't hold the stream has received a request. A `client.asked` with this id follows. */
  "client.forwarded": { forwardId: string };
  "client.asked": ClientRequest & {
    requestId: string;
    appVersion: number;
    agentId: string;
    forwardId?: string;
    /** The facts about the agent's machine, when they are not those of the request before. */
    facts?: MachineFacts;
    /** Set when the agent's machine has decided the request itself. */
    local?: LocalDecision;
  };
  /** The facts about the machine that runs the calls have changed. With `callId`, they hold for that call alone. */
  "machine.observed": { facts: MachineFacts; callId?: string };
  /** `ask` is why the client must ask its user first, `sentBack` why its agent may not stop, and `error` a fault. */
  "client.answered": {
    requestId: string;
    ask?: string;
    sentBack?: string;
    /** Why a prompt may not reach the agent's model. */
    refusal?: string;
    endsTurn?: true;
    error?: string;
    /** Messages for the model that the answer to an earlier request could not carry. */
    earlierNotes?: EventData["message.injected"][];
  };
  /**
   * The hook's remaining steps run after the outside agent has been answered. `deferred.ended` follows once they have.
   */
  "action.deferred": { momentId: string; hookId: string };
  "deferred.ended": { momentId: string; hookId: string };
  /** Stops the running turn and those queued behind it, or with `ref` one call of an outside agent. */
  "cancel.requested": {
    userId: string;
    ref?: string;
    /** Set when the app was deleted: the version that it had then. */
    deletedAppVersion?: number;
  };
  /**
   * With no `userId`, the retention period has passed. With `keepsEvents` as well as `erase`, the chat and its files
   * are deleted, and its events stay for the audit log.
   */
  "end.requested": { userId?: string; erase: boolean; keepsEvents?: boolean; local?: LocalDecision };
  "session.ended": { appVersion: number };
  /** The chat is gone though its events stay, so nothing more is done in its stream. */
  "session.deleted": { userId?: string };

  /** `withdrawn` when its message was cancelled while it was queued. The model is never shown such a message. */
  "turn.started": { turnId: string; appVersion: number; agentId: string; withdrawn?: true };
  /** The turn's result is final, and only its `turn_end` hooks remain to run. */
  "turn.closing": { turnId: string; status: TurnEnding; error: Failure | null };
  "turn.ended": { turnId: string; status: TurnEnding; reply: string; toolCallsCount: number; error: Failure | null };

  "model.replied": ModelReply & { turnId: string; ms: number; window: number };
  /** What the model had written when Stop, or the turn's timeout, cut its reply short. */
  "model.stopped": Pick<ModelReply, "text" | "reasoning" | "model"> & { turnId: string };
  /** `next` is what Sluice does about it. */
  "model.failed": { turnId: string; error: Failure; next: "retry" | "fallback" | "compact" | "fail"; ms: number };
  "message.injected": {
    role: MessageRole;
    text: string;
    placement: Placement;
    late?: LateBoundText[];
    by: { type: "hook"; hookId: string } | { type: "rule"; ruleId: string };
    /** The id of the action or the check that it came from. */
    about?: string;
  };
  /** The first `dropped` messages of the model's view are replaced by `summary`. */
  "context.compacted": {
    id: string;
    dropped: number;
    summary: string | null;
    tokensBefore: number;
    tokensAfter: number;
  };

  /** `source` is the hook or rule that refused. */
  "call.refused": CallHeader & { params: JsonObject; refuser: Refuser; source?: string; reason: string };
  /** `params` are exactly those run. What the model first asked for is in its reply. */
  "call.started": CallHeader & { params: JsonObject };
  /** `waitingFor` is the tool's own note of what it waits for. `forPerson` when that is an approval elsewhere. */
  "call.suspended": { callId: string; waitingFor: Json; forPerson?: boolean };
  "call.finished": CallHeader & { ending: CallEnding; result: ToolResult; ms: number };

  "approval.requested": CallHeader & {
    approvalId: string;
    params: JsonObject;
    reason: string;
    expiresAt: string;
    /** Missing when the user of the chat or run is the one to answer. */
    approvers?: Approvers;
    /** Its call is refused, since an outside agent can't wait. The answer decides the next call that is the same. */
    forRetry?: true;
  };
  /** The answer to a request `forRetry` has decided this call, and decides no other. */
  "approval.used": { approvalId: string; callId: string };
  "approval.decided": {
    approvalId: string;
    callId: string;
    decision: "approve" | "deny" | "expired" | "withdrawn";
    reason?: string;
    userId?: string;
  };

  /**
   * Written whenever the app has a hook on the event. It lists only those that fired: why another did not is worked
   * out again from these facts. `momentId` is `CALL_ID:EVENT` for an event about a call.
   */
  "hooks.planned": {
    momentId: string;
    event: HookEvent;
    callId?: string;
    appVersion: number;
    agentId: string;
    now: number;
    counts: Counts;
    /** The fire counts of the hooks that have a `cooldown` or `max_fires`, by hook id. */
    tallies?: Record<string, FireCount>;
    /** The user's email address, when a hook reads it. */
    user?: string;
    /** What `error`, `hook_failed` and a failed `turn_end` are about. */
    error?: Failure & { hookId?: string };
    /** What `needs_input` is about. */
    notification?: Notification;
    fired: FiredHook[];
    /** What hooks in watch mode would have done. */
    watched?: FiredHook[];
  };
  /** One for each step of a fired hook that ran. A step that a stopped chain never reached has none. */
  "action.finished": {
    actionId: string;
    momentId: string;
    hookId: string;
    ms: number;
    failure?: { message: string; onError: OnError };
    /** A one-line description of the result, if there is one worth showing. */
    note?: string;
    /** Set when it has queued a message for a channel. `delivery.ended` follows. */
    deliveryId?: string;
  };
  /** The message that a `notify` queued was sent, or has failed for good. There is one more each time it is sent again. */
  "delivery.ended": NotifyAction & { deliveryId: string; provider: string; title: string; error?: string };
  /** `hook_failed` has run for a message that failed for good. */
  "delivery.handled": { deliveryId: string };
  /**
   * A person asks for a failed step of the plan at `planSeq` to run again. `actionId` is that of the new attempt, whose
   * outcome is an `action.finished` like any other.
   */
  "retry.requested": { actionId: string; momentId: string; hookId: string; planSeq: number; userId: string };
  "retry.started": { actionId: string; appVersion: number };
  "retry.ended": { actionId: string };
  /** `checkId` is `CALL_ID:pre_tool`, `CALL_ID:post_tool` or `TURN_ID:ROUND:on_text`. Written only if a rule fired. */
  "rules.fired": {
    checkId: string;
    callId?: string;
    targetExists?: boolean;
    rules: { ruleId: string; action: "block" | "warn" | "remind"; message: string }[];
  };
}

export type EventType = keyof EventData;

export type NewEvent<Type extends EventType = EventType> = { [T in Type]: { type: T; data: EventData[T] } }[Type];

/** `seq` counts from 1 with no gaps, and `at` is an ISO time. */
export type StoredEvent<Type extends EventType = EventType> = NewEvent<Type> & { seq: number; at: string };

/** Part of a reply that is still being written. It goes out live and is never stored. */
export interface PartialReply {
  /** A new id replaces the draft before it. */
  draftId: string;
  /** The one that was asked, as `provider/model`. */
  model: string;
  channel: "text" | "reasoning";
  /** Where `text` starts in its channel. A listener that joins late is sent the whole draft again from 0. */
  offset: number;
  text: string;
}

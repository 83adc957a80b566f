import type { Provenance } from "@/lib/core/audit/entry";
import type { AgentReport } from "@/lib/core/catalog/agent-spawn";
import { runPipeline } from "@/lib/core/catalog/pipelines";
import { failure, type ToolResult } from "@/lib/core/catalog/tool";
import { recordedSteps, refusalByGate } from "@/lib/core/decision/hook-steps";
import { requestIdOf } from "@/lib/core/ids";
import { type JsonObject, jsonText, valueAt } from "@/lib/core/json";
import type { MachineFacts } from "@/lib/core/meaning/meaning";
import { rewriteResult } from "@/lib/core/rules/rewrites";
import type { AcceptedEvent } from "./accepted-event";
import { ClientState } from "./client-state";
import { firesHookFailed } from "./failed-delivery";
import { Ledger } from "./ledger";
import { ModelView } from "./model-view";
import { actionId, type PlannedStep, stepsWithIds } from "./planned-action";
import { RunState, type StepCall } from "./run-state";
import { advanceTurn, newTurn, type QueuedMessage, type Turn } from "./turn";
import { type TurnCall, withTurnCall } from "./turn-calls";
import type { EventData, NewEvent, StreamStatus } from "./types";

/** A placeholder for the text that an outside agent wrote before a call, which Sluice doesn't see. */
export const unseenText = "…";

/** How many of an outside session's messages, and of its calls, stay in memory. */
const keptOfOutsideSession = 32;

/** The current state of a chat or a run, built by applying its events in order. The engine resumes from it. */
export class StreamState {
  readonly queue: QueuedMessage[] = [];
  /** Events from channels that have yet to become messages, by turn id. */
  readonly acceptedEvents = new Map<string, AcceptedEvent & { cancelled: boolean }>();
  /** Reports from sub-agents whose `agent_spawn` or `agent_complete` hooks have yet to run. */
  readonly reports = new Map<string, AgentReport>();
  /** Failed hook actions that people have asked to run again. `appVersion` is set once one has started. */
  readonly retries = new Map<string, EventData["retry.requested"] & { appVersion?: number }>();
  /** Messages of `notify` actions that have failed for good, and for which `hook_failed` has yet to run, by id. */
  readonly failedDeliveries = new Map<string, EventData["delivery.ended"]>();
  readonly provenance: Provenance = {};
  /** Set in the stream of a pipeline run, which has no turns. */
  run: RunState | undefined;
  turn: Turn | undefined;
  turns = 0;
  /** The number of the last turn in which the context was compacted. */
  compactedIn: number | undefined;
  /** Set from the request to end the session until it has ended or, if it is deleted, is erased. */
  ending: EventData["end.requested"] | undefined;
  ended = false;
  isDeleted = false;
  /** Work under this version of the app, or an earlier one, was stopped because the app was deleted. */
  deletedAppVersion = -1;
  ledger = new Ledger();
  readonly view = new ModelView();
  readonly client = new ClientState();
  /** The agent's calls that started, for the behaviour rules. An outside session keeps only the latest. */
  readonly history: { tool: string; params: JsonObject; success: boolean; turn: number }[] = [];
  /** How many calls came before those in `history`. */
  droppedCalls = 0;
  /** The agent's calls since the user's latest message. */
  turnCalls: TurnCall[] = [];
  readonly openTasks = new Set<unknown>();
  /** Results as hooks have rewritten them for the model, by call id. */
  readonly rewritten = new Map<string, { result: ToolResult; appended: string[] }>();
  private facts: MachineFacts = {};

  get status(): StreamStatus {
    if (this.run?.isOver || this.isDeleted) return "idle";
    if (this.ledger.awaitingApproval.size > 0 && !this.cancelled) return "waiting";
    if (this.run || this.client.isBusy || this.acceptedEvents.size > 0) return "running";
    const dueBetweenTurns = this.reports.size + this.retries.size + this.failedDeliveries.size;
    return this.turn || this.queue.length > 0 || dueBetweenTurns > 0 || this.ending ? "running" : "idle";
  }

  /** Whether `session_start` has been reached. */
  get hasBegun(): boolean {
    return this.turns > 0 || this.client.hasAsked;
  }

  /** What hooks read as `session.agent`, in a stream that is handled by the app's agent `agentId`. */
  agentName(agentId: string): string {
    return this.client.kind ?? agentId;
  }

  /** All that the model has written in this turn. */
  get writtenText(): string {
    return this.client.kind ? unseenText : (this.turn?.text ?? "");
  }

  /** Whether the current turn or run has been told to stop. */
  get cancelled(): boolean {
    return Boolean((this.turn ?? this.run)?.cancelled);
  }

  isCancelled(callId: string): boolean {
    const { run } = this;
    return this.cancelled || this.client.isCancelled(callId) || Boolean(run?.isStopped(run.stepOfCall(callId)));
  }

  /** The machine facts of a call or, with no call, the latest. Empty in a stream that has stored none. */
  factsOf(callId?: string): MachineFacts {
    return (callId !== undefined && this.ledger.call(callId).facts) || this.facts;
  }

  apply(event: NewEvent): void {
    this.client.apply(event);
    this.ledger.apply(event);
    this.run?.apply(event);
    this.noteProvenance(event.data);
    const { type, data } = event;
    switch (type) {
      case "run.created":
        this.run = new RunState(data);
        break;
      case "client.asked":
        this.takeRequest(data);
        break;
      case "machine.observed":
        if (data.callId === undefined) this.facts = data.facts;
        else this.ledger.note(data.callId, { facts: data.facts });
        break;
      case "message.queued":
        this.queue.push({ ...data, cancelled: this.acceptedEvents.get(data.turnId)?.cancelled ?? false });
        this.acceptedEvents.delete(data.turnId);
        break;
      case "event.arrived":
        this.acceptedEvents.set(data.turnId, { ...data, cancelled: false });
        break;
      case "event.dropped":
        this.acceptedEvents.delete(data.turnId);
        break;
      case "agent.reported":
        this.reports.set(`${data.turnId}:${data.report.status}`, data.report);
        break;
      case "agent.heeded":
        this.reports.delete(data.reportId);
        break;
      case "retry.requested":
        this.retries.set(data.actionId, { ...data });
        break;
      case "retry.started":
        Object.assign(this.retries.get(data.actionId) ?? {}, data);
        break;
      case "retry.ended":
        this.retries.delete(data.actionId);
        break;
      case "delivery.ended":
        if (firesHookFailed(event)) this.failedDeliveries.set(data.deliveryId, data);
        break;
      case "delivery.handled":
        this.failedDeliveries.delete(data.deliveryId);
        break;
      case "cancel.requested":
        for (const turn of [this.turn, ...this.queue, ...this.acceptedEvents.values()]) if (turn) turn.cancelled = true;
        this.deletedAppVersion = data.deletedAppVersion ?? this.deletedAppVersion;
        break;
      case "end.requested":
        if (!this.ending?.erase) this.ending = data;
        break;
      case "session.ended":
        if (!this.ending?.erase) this.ending = undefined;
        this.ended = true;
        break;
      case "session.deleted":
        this.isDeleted = true;
        break;
      case "turn.started":
        this.startTurn(data);
        break;
      case "turn.ended":
        this.turn = undefined;
        this.ledger = new Ledger();
        this.rewritten.clear();
        break;
      case "message.injected":
        // Text that a hook appends to a withdrawn message is dropped too.
        if (!this.turn?.withdrawn || data.placement !== "user_message") this.view.inject(data);
        break;
      case "hooks.planned":
        if (data.event === "turn_start" && refusalByGate(recordedSteps(this.ledger, data.momentId)))
          this.withdrawMessage();
        break;
      case "context.compacted":
        this.compactedIn = this.turns;
        this.view.compact(data);
        break;
      case "call.refused":
        this.view.answer(data.callId, failure(data.reason), { refused: true });
        break;
      case "call.finished":
        this.finishCall(data);
        break;
      case "action.finished":
        this.finishAction(data);
        break;
      default:
        if (this.turn) advanceTurn(this.turn, this.view, event);
    }
  }

  /** A stream's first event names its user and app. The version is the last that any event has named. */
  private noteProvenance(data: NewEvent["data"]): void {
    if ("userId" in data) this.provenance.userId ??= data.userId;
    if ("appId" in data) this.provenance.appId ??= data.appId ?? undefined;
    if ("appVersion" in data) this.provenance.appVersion = data.appVersion ?? undefined;
  }

  private takeRequest(request: EventData["client.asked"]): void {
    this.forgetFinishedRequests();
    this.facts = request.facts ?? this.facts;
    // A call keeps the facts that it began with, though the agent's next request may come from another folder.
    if (request.type === "call" && this.client.kind !== "mcp") {
      this.ledger.note(request.requestId, { facts: this.facts });
    }
    if (request.type === "prompt") {
      this.turns += 1;
      this.turnCalls = [];
      this.view.ask(request.text);
    }
    if (request.type === "stop") this.view.reply({ text: request.text, calls: [], usage: null });
    if (request.type !== "call") return;
    const call = { id: request.requestId, tool: request.tool, arguments: jsonText(request.params) };
    this.view.reply({ text: "", calls: [call], usage: null });
  }

  /** An outside session has no turns to end and is never compacted, so this is what keeps its state small. */
  private forgetFinishedRequests(): void {
    const unfinished = this.client.unfinishedRequestIds();
    const due = [...this.retries.keys(), ...this.reports.keys(), ...this.failedDeliveries.keys()];
    for (const id of [...due, "setup"]) unfinished.add(requestIdOf(id));
    if (!this.ending) this.ledger.keepOnly((id) => unfinished.has(requestIdOf(id)));
    for (const id of this.rewritten.keys()) if (!unfinished.has(id)) this.rewritten.delete(id);
    this.droppedCalls += this.history.splice(0, this.history.length - keptOfOutsideSession).length;
    this.view.keepLatest(keptOfOutsideSession);
  }

  private startTurn(started: EventData["turn.started"]): void {
    // A message that the worker queues can be stored after one that was posted meanwhile.
    const place = this.queue.findIndex(({ turnId }) => turnId === started.turnId);
    const [message] = this.queue.splice(Math.max(0, place), 1);
    this.turns += 1;
    this.turnCalls = [];
    this.turn = newTurn(started, message);
    if (!started.withdrawn) this.view.ask(message?.text ?? "");
  }

  /**
   * Hides a refused message from the model. This happens when the gate is planned, so that not even an earlier hook's
   * compaction sends the message to a model.
   */
  private withdrawMessage(): void {
    if (!this.turn?.withdrawn) this.view.withdrawTask();
    if (this.turn) this.turn.withdrawn = true;
  }

  private finishCall({ callId, tool, by, result, ms }: EventData["call.finished"]): void {
    if (tool.startsWith("memory.task_") && result.success) {
      const isOpen = valueAt(result.data, ["status"]) !== "completed";
      this.openTasks[isOpen ? "add" : "delete"](valueAt(result.data, ["id"]));
    }
    if (by.type !== "agent") return;
    if (this.turn) this.turn.activeMs += ms;
    // Calls that the agent made through a pipeline count as its own.
    const steps = (tool === runPipeline.id && (result.metadata.calls as StepCall[] | undefined)) || [];
    const own = { tool, params: this.ledger.call(callId).started?.params ?? {}, success: result.success };
    for (const call of [...steps, own]) {
      this.history.push({ turn: this.turns, ...call });
      this.turnCalls = withTurnCall(this.turnCalls, call.tool, call.params);
    }
    this.view.answer(callId, result);
  }

  private finishAction({ actionId: id, momentId, hookId, failure: failed }: EventData["action.finished"]): void {
    if (failed?.onError === "raise" && id === actionId(momentId, hookId) && this.turn) {
      this.turn.failure ??= { code: "hook", message: `The hook ${hookId} failed: ${failed.message}` };
    }
    const { callId = "", fired = [] } = this.ledger.plans.get(momentId) ?? {};
    const hook = fired.find((candidate) => candidate.hookId === hookId);
    const step = hook && stepsWithIds(momentId, hook).find((candidate) => candidate.id === id)?.step;
    const original = this.ledger.call(callId).finished?.result;
    const rewrite = step?.type === "call" ? joinOf(step.join, this.ledger.call(id).finished?.result) : step;
    if (rewrite?.type !== "rewrite_result" || !original) return;

    const before = this.rewritten.get(callId) ?? { result: original, appended: [] };
    const after = {
      result: rewriteResult(before.result, rewrite),
      appended: before.appended.concat(rewrite.append ?? []),
    };
    this.rewritten.set(callId, after);
    this.view.amend(callId, after.result, after.appended);
  }
}

/** A rewrite that copies one field of a hook's own result into the result of the call that fired the hook. */
function joinOf(field: string | undefined, found: ToolResult | undefined): PlannedStep | undefined {
  const value = field === undefined ? undefined : valueAt(found?.data, [field]);
  if (value === undefined) return undefined;
  return { type: "rewrite_result", set: { [`data.${field}`]: value }, remove: [], redactions: 0 };
}

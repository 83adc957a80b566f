import type { ToolDeclaration, ToolResult } from "@/lib/core/catalog/tool";
import { recordedSteps } from "@/lib/core/decision/hook-steps";
import type { HookStep } from "@/lib/core/decision/types";
import { type AskedCall, askedCall, triggersHooks } from "@/lib/core/events/asked-call";
import { countsOf, momentId, recentMessagesOf, recordedCall, toolCalled } from "@/lib/core/events/moments";
import type { FiredHook } from "@/lib/core/events/planned-action";
import { StreamState } from "@/lib/core/events/stream-state";
import type { ClientKind, EventData, StoredEvent } from "@/lib/core/events/types";
import type { JsonObject } from "@/lib/core/json";
import type { Moment, PlanState } from "@/lib/core/rules/moment";
import type { HookEvent } from "@/lib/core/spec/hooks/events";
import { momentsAt } from "./moments-at";

export type RecordedFacts = Pick<PlanState, "now" | "counts" | "recentMessages" | "turnCalls" | "prompt" | "facts"> & {
  user?: string;
  /** Set in the session of an outside agent. */
  client?: ClientKind;
  fromPlan?: true;
};

/**
 * What is known about a stream apart from its events. It supplies the facts that were not stored because no hook needed
 * them.
 */
export interface StreamFacts {
  workdir?: string | null;
  user?: string | null;
}

export interface RecordedCall extends AskedCall {
  /** The first event that mentions it. */
  seq: number;
  /** The latest event that the audit log lists it under. */
  entrySeq?: number;
  /** Set when a person was asked. An outside agent that asks its own user never says what they answered. */
  approval?: EventData["approval.decided"]["decision"] | "pending" | "asked by client";
  /** Set for one of an outside agent's own tools, which no version of the app declares. */
  declared?: ToolDeclaration;
  /** An outside agent reported it only after it had run, so nothing could have stopped it. */
  reportedByClient: boolean;
  /** The arguments that the outside agent ran it with, if they differ from those that Sluice allowed. */
  ranWith?: JsonObject;
  /** What the model had written in the turn. */
  text: string;
  targetExists?: boolean;
  /** The `tool_start` hooks that fired, and the facts of each event about the call that had a plan. */
  fired: FiredHook[];
  planned: Partial<Record<HookEvent, RecordedFacts>>;
  refusal?: EventData["call.refused"];
  /** For a call that was refused, what became of the steps of its `tool_start` hooks. */
  steps?: HookStep[];
  result?: ToolResult;
}

type Happening =
  | { type: "asked" | "settled"; call: RecordedCall }
  | { type: "event"; moment: Moment }
  | { type: "reply"; text: string };

/** A recorded call or event, without the decisions that any version of the app made about it. */
export type Occurrence = Happening & {
  /** Its stream, which may be a pipeline run. */
  sessionId: string;
  seq: number;
  agentId: string | null;
  facts: RecordedFacts;
  /** For a run, the chat that it works in, and whether that chat's agent started it and waits for it. */
  run?: { chatId: string; byAgent: boolean; isAwaited: boolean };
};

/** Reads one stream's events, in order, into the occurrences that hooks and rules can be about. */
export class Recording {
  readonly occurrences: Occurrence[] = [];
  private readonly state = new StreamState();
  private readonly calls = new Map<string, RecordedCall>();
  private readonly moments = new Map<string, Occurrence>();
  private run: Occurrence["run"];
  private bounds = { window: Number.MAX_SAFE_INTEGER, maxTurns: Number.MAX_SAFE_INTEGER };

  constructor(
    private readonly sessionId: string,
    private agentId: string | null,
    private readonly tools: ToolDeclaration[],
    private readonly stream: StreamFacts = {},
  ) {}

  get isImported(): boolean {
    return this.state.client.isImported;
  }

  read(event: StoredEvent): void {
    const { type, data } = event;
    if (type === "call.finished" && this.calls.has(data.callId))
      this.settle(event, data.callId, { result: data.result });
    if (type === "hooks.planned") this.readPlan(event, data);
    this.state.apply(event);

    switch (type) {
      case "turn.started":
      case "client.asked":
        this.agentId = data.agentId;
        break;
      case "run.started": {
        const { agent, askerId } = this.state.run?.created ?? {};
        this.agentId = agent?.agentId ?? null;
        this.run = { chatId: data.sessionId ?? "", byAgent: Boolean(agent), isAwaited: Boolean(agent && askerId) };
        break;
      }
      case "model.replied":
        this.bounds = { window: data.window, maxTurns: this.bounds.maxTurns };
        this.add(event, { type: "reply", text: data.text });
        break;
      case "rules.fired": {
        const call = data.callId === undefined ? undefined : this.ask(event, data.callId);
        if (call) call.targetExists ??= data.targetExists;
        break;
      }
      case "approval.requested":
        Object.assign(this.ask(event, data.callId, data) ?? {}, { approval: "pending", entrySeq: event.seq });
        break;
      case "approval.decided":
        Object.assign(this.calls.get(data.callId) ?? {}, { approval: data.decision });
        break;
      case "client.answered":
        if (data.ask) Object.assign(this.calls.get(data.requestId) ?? {}, { approval: "asked by client" });
        break;
      case "call.started": {
        const call = this.ask(event, data.callId, data);
        if (call && this.isReported(data.callId)) call.ranWith = data.params;
        if (call && this.state.client.running.has(data.callId)) call.entrySeq = event.seq;
        break;
      }
      case "call.refused":
        if (this.ask(event, data.callId, data)) {
          const steps = recordedSteps(this.state.ledger, momentId(data.callId, "tool_start"));
          this.settle(event, data.callId, { refusal: data, steps });
        }
    }
    for (const [id, moment] of momentsAt(event, this.state, this.sessionId))
      this.addMoment(event, momentId(id, moment.event), moment);
  }

  /**
   * Takes out all but the latest `kept` occurrences, and forgets what only they needed, so that a stream of any length
   * can be read in bounded memory. Later events still complete a call that has not ended.
   */
  release(kept: number): Occurrence[] {
    const released = this.occurrences.splice(0, this.occurrences.length - kept);
    const gone = new Set(released);
    const ended = new Set(released.flatMap((each) => (each.type === "settled" ? each.call : [])));
    for (const [id, occurrence] of this.moments) if (gone.has(occurrence)) this.moments.delete(id);
    for (const [id, call] of this.calls) if (ended.has(call)) this.calls.delete(id);
    this.state.history.length = 0;
    this.state.view.keepLatest(kept);
    return released;
  }

  /** A plan stores the exact facts that it was made on, so those replace the reconstructed ones. */
  private readPlan(event: StoredEvent, planned: EventData["hooks.planned"]): void {
    const { callId, now, counts } = planned;
    this.bounds = counts;
    const recentMessages = recentMessagesOf(this.state, planned.event);
    const facts: RecordedFacts = {
      now,
      counts,
      recentMessages,
      turnCalls: this.state.turnCalls,
      prompt: this.state.view.prompt,
      ...this.machineAndUser(callId, planned.user),
      fromPlan: true,
    };

    const call = callId === undefined ? undefined : this.ask(event, callId);
    if (call) call.planned[planned.event] = facts;
    if (call && planned.event === "tool_start") call.fired = planned.fired;
    // A call that prepares a channel's event is known only from its start or refusal, and these two are replayed from there.
    if (!call && planned.event !== "tool_start" && planned.event !== "approval_request")
      this.addMoment(event, planned.momentId, {
        ...planned,
        call: callId ? recordedCall(this.state, callId, []) : undefined,
      });
    const occurrence = this.moments.get(planned.momentId);
    if (occurrence) occurrence.facts = facts;
  }

  private ask(event: StoredEvent, callId: string, recorded?: EventData["call.started"]): RecordedCall | undefined {
    const known = this.calls.get(callId);
    if (known) return known;
    const { state } = this;
    const asked = askedCall(state, callId, this.tools) ?? recorded;
    if (!asked || !triggersHooks(state, asked)) return undefined;

    const { tool, params, by } = asked;
    const call: RecordedCall = {
      seq: event.seq,
      ...{ tool, params, by, text: state.writtenText, fired: [], planned: {} },
      declared: toolCalled(state, [], asked),
      reportedByClient: this.isReported(callId),
    };
    this.calls.set(callId, call);
    this.moments.set(momentId(callId, "tool_start"), this.add(event, { type: "asked", call }, callId));
    return call;
  }

  private isReported(callId: string): boolean {
    return this.state.client.requests.get(callId)?.type === "result";
  }

  private settle(event: StoredEvent, callId: string, ending: Pick<RecordedCall, "refusal" | "steps" | "result">): void {
    const call = Object.assign(this.calls.get(callId) as RecordedCall, ending, { entrySeq: event.seq });
    const id = momentId(callId, ending.refusal ? "tool_refused" : "tool_end");
    this.moments.set(id, this.add(event, { type: "settled", call }, callId));
  }

  private addMoment(event: StoredEvent, id: string, { event: name, call, error, notification }: Moment): void {
    if (!this.moments.has(id))
      this.moments.set(id, this.add(event, { type: "event", moment: { event: name, call, error, notification } }));
  }

  private machineAndUser(
    callId?: string,
    user = this.stream.user ?? undefined,
  ): Pick<RecordedFacts, "facts" | "user" | "client"> {
    const { workdir } = this.stream;
    const client = this.state.client.kind;
    const stored = this.state.factsOf(callId);
    const ranHere = client === undefined || client === "mcp";
    return { facts: !stored.cwd && ranHere && workdir ? { cwd: workdir } : stored, user, client };
  }

  private add({ seq, at }: StoredEvent, what: Happening, callId?: string): Occurrence {
    const { sessionId, agentId, run, state, bounds } = this;
    const counts = countsOf(state, { window: bounds.window, maxTurns: bounds.maxTurns });
    const facts = {
      now: Date.parse(at),
      counts,
      recentMessages: recentMessagesOf(state),
      turnCalls: state.turnCalls,
      prompt: state.view.prompt,
      ...this.machineAndUser(callId),
    };
    const occurrence = { sessionId, seq, agentId, facts, run, ...what };
    this.occurrences.push(occurrence);
    return occurrence;
  }
}

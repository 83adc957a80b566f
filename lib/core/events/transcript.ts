import { jsonText } from "@/lib/core/json";
import { receiveCallId } from "./accepted-event";
import { actionId, stepsWithIds } from "./planned-action";
import type { HookMoment, ItemBody, StepRun, Transcript, TranscriptCall, TranscriptItem } from "./transcript-items";
import type { PreviewEvent } from "./transcript-preview";
import type { Caller, EventData } from "./types";

/** What a reader sees of a chat. `events` may be only its end, even from the middle of a turn. */
export function transcriptOf(events: PreviewEvent[]): Transcript {
  const builder = new TranscriptBuilder();
  for (const event of events) builder.apply(event);
  return builder.result();
}

class TranscriptBuilder {
  private readonly items: TranscriptItem[] = [];
  private readonly queue = new Map<string, TranscriptItem & { type: "message" }>();
  /** The calls and steps of the current work, each with the item that shows it. */
  private readonly calls = new Map<string, { call: TranscriptCall; item: TranscriptItem }>();
  private readonly steps = new Map<string, { run: StepRun; item: TranscriptItem }>();
  /** The steps that queued a message, by its id. A message can end long after its turn. */
  private readonly deliveries = new Map<string, { run: StepRun; item: TranscriptItem }>();
  /** The provider of each accepted event, by the id of its `channels.receive` call. */
  private readonly acceptedEvents = new Map<string, string>();
  private turn: { message?: TranscriptItem & { type: "message" }; withdrawn?: boolean } | "none" | undefined;
  private context: Transcript["context"];
  /** An outside agent's open requests and deferred actions. Unset in a chat. */
  private requests: Set<string> | undefined;

  result(): Transcript {
    const waiting = [...this.calls.values()].some(({ call }) => call.status === "waiting");
    const running = this.requests ? this.requests.size > 0 : this.queue.size > 0 || typeof this.turn === "object";
    const status = waiting ? "waiting" : running ? "running" : this.turn && "idle";
    const queued = [...this.queue.values()];
    // Every message is briefly queued. With no turn ahead of it, it is shown as started.
    const begun = typeof this.turn === "object" ? [] : queued.splice(0, 1);
    return { items: [...this.items, ...begun], queued, status, context: this.context };
  }

  apply(event: PreviewEvent): unknown {
    const { type, data } = event;
    switch (type) {
      case "message.queued":
        return this.queue.set(data.turnId, itemOf(event, { type: "message", text: data.text, quiet: [] }));
      case "event.arrived":
        return this.acceptedEvents.set(receiveCallId(data.turnId), data.event.provider);
      case "event.dropped":
        return this.add(event, { type: "dropped" });
      case "turn.started":
        return this.startTurn(data);
      case "turn.ended":
        return this.endTurn(event, data);
      case "client.asked":
        return this.takeRequest(event, data);
      case "client.answered":
        return this.answerRequest(event, data);
      case "action.deferred":
        this.requests = (this.requests ?? new Set()).add(actionId(data.momentId, data.hookId));
        return;
      case "deferred.ended":
        return this.answerRequest(event, { requestId: actionId(data.momentId, data.hookId) });
      case "session.ended":
        this.settle(event);
        return this.add(event, { type: "ended" });
      case "model.replied":
        return this.reply(event, data);
      case "model.stopped":
        return this.add(event, { type: "reply", ...data, stopped: true });
      case "model.failed":
        return data.next !== "fail" && this.add(event, { type: "retry", error: data.error, next: data.next });
      case "message.injected":
        // A rule's message is already shown where the rule fired.
        return data.by.type !== "rule" && this.add(event, { type: "injected", ...data });
      case "context.compacted":
        this.context &&= { ...this.context, tokens: data.tokensAfter };
        return this.add(event, { type: "compacted", ...data });
      case "call.started":
        return this.advance(event, data, { status: "running", params: data.params });
      case "call.suspended": {
        const call = this.touch(event, data.callId);
        return call && Object.assign(call, { waitingFor: data.waitingFor });
      }
      case "call.refused":
        return this.advance(event, data, { status: "refused", params: data.params, refusal: data });
      case "call.finished":
        return this.advance(event, data, {
          status: data.ending,
          outcome: { seq: event.seq, result: data.result, ms: data.ms },
        });
      case "approval.requested":
        return this.advance(event, data, { status: "waiting", params: data.params, approval: { request: data } });
      case "approval.decided": {
        const call = this.touch(event, data.callId);
        const status = call?.status === "waiting" ? "queued" : call?.status;
        return call?.approval && Object.assign(call, { status, approval: { ...call.approval, answer: data } });
      }
      case "hooks.planned":
        return this.plan(event, data);
      case "action.finished": {
        const step = this.steps.get(data.actionId);
        step?.item.sources.push(event);
        if (step && data.deliveryId) this.deliveries.set(data.deliveryId, step);
        return step && Object.assign(step.run, { outcome: data });
      }
      case "delivery.ended": {
        const step = this.deliveries.get(data.deliveryId);
        if (!step?.run.outcome) return undefined;
        step.item.sources.push(event);
        const failure = data.error ? ({ message: data.error, onError: "log" } as const) : undefined;
        return Object.assign(step.run, { outcome: { ...step.run.outcome, deliveryId: undefined, failure } });
      }
      case "rules.fired":
        return (
          this.touch(event, data.callId)?.rules.push(...data.rules) ??
          this.add(event, { type: "rules", rules: data.rules })
        );
    }
  }

  private get message() {
    return typeof this.turn === "object" ? this.turn.message : undefined;
  }

  private startTurn({ turnId, withdrawn }: EventData["turn.started"]): void {
    const message = this.queue.get(turnId);
    this.queue.delete(turnId);
    this.turn = { message, withdrawn };
    if (message) this.items.push(message);
  }

  private endTurn(event: PreviewEvent, { status, error }: EventData["turn.ended"]): void {
    if (status === "failed") this.add(event, { type: "failed", error, text: this.message?.text });
    const withdrawn = typeof this.turn === "object" && this.turn.withdrawn;
    if (status === "cancelled") this.add(event, { type: "stopped", ...(withdrawn && { withdrawn }) });
    this.settle(event);
  }

  private takeRequest(event: PreviewEvent, request: EventData["client.asked"]): void {
    this.requests = (this.requests ?? new Set()).add(request.requestId);
    this.turn ??= {};
    if (request.type === "prompt") {
      const message = itemOf(event, { type: "message", text: request.text, quiet: [] as HookMoment[] });
      this.turn = { message };
      this.items.push(message);
    } else if (request.type === "call") {
      const header = { callId: request.requestId, tool: request.tool, by: { type: "agent" } } as const;
      this.advance(event, header, { asked: jsonText(request.params) });
    } else if (request.type === "stop" && request.text)
      this.add(event, { type: "reply", text: request.text, model: "" });
  }

  private answerRequest(event: PreviewEvent, { requestId, ask, error, refusal }: EventData["client.answered"]): void {
    if (ask !== undefined) this.touch(event, requestId);
    this.requests ??= new Set();
    this.requests.delete(requestId);
    if (error) this.add(event, { type: "failed", error: { code: "internal", message: error } });
    if (refusal !== undefined)
      this.add(event, { type: "failed", error: { code: "message_refused", message: refusal } });
    if (this.requests.size === 0) this.markUnreached(event);
  }

  private settle(event: PreviewEvent): void {
    this.markUnreached(event);
    this.calls.clear();
    this.turn = "none";
  }

  private markUnreached(event: PreviewEvent): void {
    for (const { run, item } of this.steps.values()) {
      if (run.outcome) continue;
      run.isUnreached = true;
      item.sources.push(event);
    }
    this.steps.clear();
  }

  private reply(
    event: PreviewEvent,
    { text, reasoning, model, cutOff, calls, usage, window }: EventData["model.replied"],
  ) {
    this.turn ??= {};
    if (usage) this.measureContext(usage.input + usage.output, window);
    this.add(event, { type: "reply", text, reasoning, model, cutOff, isEmpty: !text.trim() && calls.length === 0 });
    for (const { id, tool, arguments: asked } of calls) {
      this.advance(event, { callId: id, tool, by: { type: "agent" } }, { asked });
    }
  }

  /** A window that isn't known, as with no model set up or an outside agent, is stored as an impossibly large one. */
  private measureContext(tokens: number, window: number): void {
    if (window > 0 && window < Number.MAX_SAFE_INTEGER / 2) this.context = { tokens, window };
  }

  private plan(
    event: PreviewEvent,
    { momentId, callId, fired, counts, event: name }: EventData["hooks.planned"],
  ): void {
    this.measureContext(counts.tokens, counts.window);
    const hooks = fired.map((hook) => ({
      hookId: hook.hookId,
      warnings: hook.warnings ?? [],
      steps: stepsWithIds(momentId, hook),
    }));
    const moment: HookMoment = { seq: event.seq, event: name, hooks };
    if (hooks.length === 0 && callId === undefined && this.message) {
      this.message.quiet.push(moment);
      return void this.message.sources.push(event);
    }
    const provider = this.acceptedEvents.get(callId ?? "");
    if (callId && provider)
      this.advance(event, { callId, tool: "channels.receive", by: { type: "channel", provider } }, {});
    this.touch(event, callId)?.moments.push(moment);
    const item = this.calls.get(callId ?? "")?.item ?? this.add(event, { type: "hooks", moment });
    for (const run of hooks.flatMap(({ steps }) => steps)) this.steps.set(run.id, { run, item });
  }

  /** A hook's call is shown under its step. Any other call gets a card at the first event that mentions it. */
  private advance(
    event: PreviewEvent,
    header: { callId: string; tool: string; by: Caller },
    progress: Partial<TranscriptCall>,
  ) {
    const { callId: id, tool, by } = header;
    if (by.type === "agent") this.turn ??= {};
    const known = this.touch(event, id);
    if (known) return void Object.assign(known, { tool }, progress);

    const call: TranscriptCall = { id, tool, by, status: "queued", moments: [], rules: [], ...progress };
    const step = this.steps.get(id);
    if (step) {
      step.run.call = call;
      step.item.sources.push(event);
    }
    this.calls.set(id, { call, item: step?.item ?? this.add(event, { type: "call", call }, id) });
  }

  private touch(event: PreviewEvent, callId = ""): TranscriptCall | undefined {
    const known = this.calls.get(callId);
    known?.item.sources.push(event);
    return known?.call;
  }

  private add(event: PreviewEvent, body: ItemBody, key?: string): TranscriptItem {
    const item = itemOf(event, body, key);
    this.items.push(item);
    return item;
  }
}

function itemOf<Body extends ItemBody>(event: PreviewEvent, body: Body, key = String(event.seq)) {
  return { ...body, key, sources: [event] };
}

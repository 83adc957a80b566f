import type { ActivatedTurn } from "./accepted-event";
import type { ModelReply } from "./model";
import type { ModelView } from "./model-view";
import type { EventData, Failure, NewEvent } from "./types";

export type QueuedMessage = EventData["message.queued"] & { cancelled: boolean };

/** The state of the turn that is running. */
export interface Turn {
  id: string;
  appVersion: number;
  agentId: string;
  from?: EventData["message.queued"]["from"];
  activated?: ActivatedTurn;
  /** The number of replies so far. `reply` is the latest. */
  rounds: number;
  reply?: ModelReply;
  /** The text of a last reply that was cut short. */
  stoppedReply?: string;
  /** Its message was cancelled before the turn began, or refused by a gate. The model is never shown it. */
  withdrawn?: boolean;
  /** All that the model has written in this turn. */
  text: string;
  toolCalls: number;
  /** Time spent on models and tools. Waiting and downtime are not in it. */
  activeMs: number;
  /** The input and output tokens that the provider has reported. */
  tokens: number;
  overflows: number;
  cancelled: boolean;
  /** Set by a model that failed for good, or by a hook that raised. */
  failure?: Failure;
  closing?: EventData["turn.closing"];
}

export function newTurn(
  { turnId: id, appVersion, agentId, withdrawn }: EventData["turn.started"],
  message?: QueuedMessage,
): Turn {
  const { cancelled = false, from, activated } = message ?? {};
  const counts = { rounds: 0, toolCalls: 0, activeMs: 0, tokens: 0, overflows: 0 };
  return { id, appVersion, agentId, from, activated, cancelled, withdrawn, text: "", ...counts };
}

/** Applies an event to the running turn, and adds what the model wrote to `view`. */
export function advanceTurn(turn: Turn, view: ModelView, { type, data }: NewEvent): void {
  if (type === "turn.closing") turn.closing = data;
  if (type === "model.failed" && data.next === "compact") turn.overflows += 1;
  if (type === "model.failed" && data.next === "fail") turn.failure = data.error;
  if (type === "model.stopped" && data.text.trim()) {
    turn.stoppedReply = data.text;
    view.reply({ text: data.text, calls: [], usage: null });
  }
  if (type !== "model.replied") return;
  Object.assign(turn, { rounds: turn.rounds + 1, reply: data, overflows: 0 });
  turn.text += data.text;
  turn.toolCalls += data.calls.length;
  turn.activeMs += data.ms;
  turn.tokens += data.usage ? data.usage.input + data.usage.output : 0;
  view.reply(data);
}

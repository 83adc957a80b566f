import type { ToolResult } from "@/lib/core/catalog/tool";
import type { ModelMessage } from "@/lib/core/events/model";
import { resultForModel, tokensIn } from "@/lib/core/events/model-view";
import type { TurnCall } from "@/lib/core/events/turn-calls";
import { limits } from "@/lib/core/limits";
import { type PastCall, type TrackedState, track } from "@/lib/core/rules/behavior/tracked-state";
import type { Behavior } from "@/lib/core/spec/behavior";
import { trackingOf } from "@/lib/core/spec/behavior-state";
import { cutMiddle } from "@/lib/core/text";

/** What a machine keeps of a session from one event to the next: all that conditions and rules read of its past. */
export interface SessionMemory {
  /** The project folder that the session began in. Unset until its first event has been decided. */
  project?: string;
  turn: number;
  /** The number of calls in this turn. */
  tools: number;
  messages: number;
  tokens: number;
  prompt: string;
  recentMessages: string[];
  /** This turn's calls, for `not_called`. Unset in a file that an earlier release wrote. */
  turnCalls?: TurnCall[];
  /** A `TrackedState`, as JSON can hold it. */
  tracked: Pick<TrackedState, "last"> & { sets: [string, string[]][]; counters: [string, number][]; flags: string[] };
  /** Text for the model that an earlier answer could not carry. */
  notes: string[];
}

export function newSessionMemory(): SessionMemory {
  const tracked = { sets: [], counters: [], flags: [] };
  return { turn: 0, tools: 0, messages: 0, tokens: 0, prompt: "", recentMessages: [], tracked, notes: [] };
}

export function rememberMessage(memory: SessionMemory, message: ModelMessage): void {
  const text = cutMiddle(message.text, limits.resultBytesForModel);
  memory.messages += 1;
  memory.tokens += tokensIn(message);
  memory.recentMessages = [...memory.recentMessages, text].slice(-5);
  if (message.role === "assistant") memory.tools += message.calls.length;
  if (message.role === "user") Object.assign(memory, { turn: memory.turn + 1, tools: 0, turnCalls: [], prompt: text });
}

export function rememberResult(memory: SessionMemory, result: ToolResult): void {
  rememberMessage(memory, { role: "tool", callId: "", text: resultForModel(result), failed: !result.success });
}

/** Updates the sets, counters and flags of the behaviour rules for a call that has run. */
export function rememberCall(memory: SessionMemory, behavior: Behavior, call: Omit<PastCall, "turn">): void {
  const state = trackedStateOf(memory);
  track(state, trackingOf(behavior), { ...call, turn: memory.turn });
  const sets = [...state.sets].map(([name, values]): [string, string[]] => [name, [...values]]);
  memory.tracked = { sets, counters: [...state.counters], flags: [...state.flags], last: state.last };
}

/** Rebuilds the behaviour rules' sets, counters and flags from the JSON form in which a session's file has them. */
export function trackedStateOf({ tracked: { sets, counters, flags, last } }: SessionMemory): TrackedState {
  const bySet = sets.map(([name, values]) => [name, new Set(values)] as const);
  return { sets: new Map(bySet), counters: new Map(counters), flags: new Set(flags), last };
}

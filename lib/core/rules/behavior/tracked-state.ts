import { findModule } from "@/lib/core/catalog/modules";
import { splitToolId } from "@/lib/core/catalog/tool";
import type { JsonObject } from "@/lib/core/json";
import { compilePattern } from "@/lib/core/patterns/pattern";
import type { Behavior, StateTracking } from "@/lib/core/spec/behavior";
import { trackingOf } from "@/lib/core/spec/behavior-state";
import { isTriggeredBy, paramText, type RuleCall, targetOf } from "./rule-call";

/** A call of the agent's that started. */
export interface PastCall {
  tool: string;
  params: JsonObject;
  success: boolean;
  turn: number;
}

export interface TrackedState {
  sets: Map<string, Set<string>>;
  counters: Map<string, number>;
  flags: Set<string>;
  /** The latest call, with the counts of its turn. */
  last?: { turn: number; tool: string; callsInTurn: number; inARow: number };
}

const cache = new WeakMap<readonly PastCall[], { behavior: Behavior; seen: number; state: TrackedState }>();

/**
 * The rules' sets, counters and flags after the calls in `history`. A history only grows, so the state is cached and
 * each call is applied once. A new version of the app starts over.
 */
export function stateAfter(behavior: Behavior, history: readonly PastCall[], before?: TrackedState): TrackedState {
  if (before && history.length === 0) return before;
  let entry = cache.get(history);
  if (entry?.behavior !== behavior) {
    entry = { behavior, seen: 0, state: before ? structuredClone(before) : emptyState() };
    cache.set(history, entry);
  }
  const tracking = trackingOf(behavior);
  for (const past of history.slice(entry.seen)) track(entry.state, tracking, past);
  entry.seen = history.length;
  return entry.state;
}

export function emptyState(): TrackedState {
  return { sets: new Map(), counters: new Map(), flags: new Set() };
}

/** Updates `state` for one more call. */
export function track(state: TrackedState, tracking: StateTracking, { tool, params, success, turn }: PastCall): void {
  const declaration = findModule(splitToolId(tool).module)?.tools.find(({ id }) => id === tool);
  const call: RuleCall = { tool: declaration ?? { id: tool }, params };
  const did = (triggers: string[]) => success && isTriggeredBy(triggers, call);

  for (const [name, { add_on, target, aliases }] of Object.entries(tracking.sets)) {
    if (!did(add_on)) continue;
    const value = target ? targetOf(call, [target, ...aliases]) : (targetOf(call) ?? targetOf(call, aliases));
    if (value !== undefined) state.sets.set(name, (state.sets.get(name) ?? new Set<string>()).add(value));
  }
  for (const [name, { increment_on, reset_on, reset_when }] of Object.entries(tracking.counters)) {
    if (did(increment_on)) state.counters.set(name, (state.counters.get(name) ?? 0) + 1);
    if (did(reset_on) || (reset_when && resets(reset_when, call))) state.counters.delete(name);
  }
  for (const [name, { set_on, unset_on }] of Object.entries(tracking.flags)) {
    if (did(set_on)) state.flags.add(name);
    if (did(unset_on)) state.flags.delete(name);
  }

  const last = state.last?.turn === turn ? state.last : undefined;
  state.last = {
    turn,
    tool,
    callsInTurn: (last?.callsInTurn ?? 0) + 1,
    inARow: last?.tool === tool ? last.inARow + 1 : 1,
  };
}

function resets({ tool, param, matches }: { tool: string; param: string; matches: string }, call: RuleCall): boolean {
  const text = isTriggeredBy([tool], call) ? paramText(call, param) : undefined;
  return text !== undefined && compilePattern(matches, { ignoreCase: true }).test(text);
}

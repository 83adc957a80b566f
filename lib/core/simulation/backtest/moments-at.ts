import { inputMoment, isModelFailure, reportMoment } from "@/lib/core/events/moments";
import { isCausedBy } from "@/lib/core/events/plan-progress";
import type { StreamState } from "@/lib/core/events/stream-state";
import type { NewEvent } from "@/lib/core/events/types";
import type { Moment } from "@/lib/core/rules/moment";

/**
 * The hook events that a logged event implies, other than those about calls, each with the id of what it is about. A
 * plan is logged only where the app had a hook, so this is how a backtest finds where a new hook would fire. `state`
 * includes the event.
 */
export function momentsAt({ type, data }: NewEvent, state: StreamState, streamId: string): [string, Moment][] {
  switch (type) {
    case "turn.started": {
      const events = state.turns === 1 ? (["session_start", "turn_start"] as const) : (["turn_start"] as const);
      return events.map((event) => [data.turnId, { event }]);
    }
    case "model.replied":
      return data.calls.length === 0 ? [[`${data.turnId}:${state.turn?.rounds}`, { event: "stop" }]] : [];
    case "turn.closing": {
      const error = data.error ?? undefined;
      const events = isModelFailure(error) ? (["error", "turn_end"] as const) : (["turn_end"] as const);
      return events.map((event) => [data.turnId, { event, error }]);
    }
    case "client.asked": {
      const opening = state.client.requests.get(data.requestId)?.isFirst ? (["session_start"] as const) : [];
      const own = ({ prompt: ["turn_start"], stop: ["stop"], call: [], result: [], input: [] } as const)[data.type];
      const moments: Moment[] = [...opening, ...own].map((event) => ({ event }));
      if (data.type === "input") moments.push(inputMoment(data));
      return moments.map((moment) => [data.requestId, moment]);
    }
    case "client.answered":
      return data.endsTurn ? [[data.requestId, { event: "turn_end" }]] : [];
    case "run.started":
      return data.isNewChat ? [[streamId, { event: "session_start" }]] : [];
    case "context.compacted":
      return [[data.id, { event: "pre_compact" }]];
    case "session.ended":
      return state.hasBegun ? [[streamId, { event: "session_end" }]] : [];
    case "agent.reported":
      return [[`${data.turnId}:${data.report.status}`, reportMoment(data.report)]];
    case "action.finished": {
      const planned = state.ledger.plans.get(data.momentId);
      if (!data.failure || (planned && isCausedBy("hook_failed", planned, state.ledger))) return [];
      const error = { code: "hook", message: data.failure.message, hookId: data.hookId } as const;
      return [[data.actionId, { event: "hook_failed", error }]];
    }
    default:
      return [];
  }
}

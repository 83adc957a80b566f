import type { Call, Refusal, Suspended } from "@/lib/core/decision/types";
import type { Caller, EventData } from "@/lib/core/events/types";
import type { JsonObject } from "@/lib/core/json";
import type { LateBoundText } from "@/lib/core/template/late-bound";

export interface ToolCall {
  /** The same each time that the call is dispatched. */
  id: string;
  /** The first attempt at the same work, whose idempotency key it takes. */
  repeats?: string;
  /** As the caller spelt it. */
  tool: string;
  /** Text is a model's raw arguments. */
  params: JsonObject | string;
  by: Caller;
  /** Strings in `params` that hold a secret. */
  late?: LateBoundText[];
  /** In seconds. An agent's call has only its turn's. */
  timeout?: number;
}

/** A call with its tool looked up and its arguments final. */
export type AdmittedCall = Omit<ToolCall, keyof Call> & Call;

/** How a tool's run ended, with its result and duration. */
export type ToolRun = Pick<EventData["call.finished"], "ending" | "result" | "ms">;
export type CallOutcome = Refusal | Suspended | ({ type: "finished" } & ToolRun);

/** The fields that the events about a call have in common. */
export function headerOf({ id, tool, by }: AdmittedCall) {
  return { callId: id, tool: tool.id, by };
}

import type { Call, Refusal, Suspended } from "@/lib/core/decision/types";
import type { Caller, EventData } from "@/lib/core/events/types";
import type { JsonObject } from "@/lib/core/json";
import type { LateBoundText } from "@/lib/core/template/late-bound";

export interface ToolCall {
  /** The same each time that the call is dispatched. */
  id: string;
  /** For a retry, the id of the first attempt, whose idempotency key this call reuses. */
  repeats?: string;
  /** The tool's name as the caller wrote it, which may be an alias. */
  tool: string;
  /** A string is the unparsed JSON that a model wrote. */
  params: JsonObject | string;
  by: Caller;
  /** Strings in `params` that hold a secret. */
  late?: LateBoundText[];
  /** In seconds. Without it, an agent's call is limited only by the timeout of its turn. */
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

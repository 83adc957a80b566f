import type { ToolDeclaration } from "@/lib/core/catalog/tool";
import type { Caller, EventData } from "@/lib/core/events/types";
import type { JsonObject } from "@/lib/core/json";
import type { LateText } from "@/lib/core/template/late";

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
  late?: LateText[];
  /** In seconds. An agent's call has only its turn's. */
  timeout?: number;
}

/** A call with its tool looked up and its arguments final. */
export interface AdmittedCall extends Omit<ToolCall, "tool" | "params"> {
  tool: ToolDeclaration;
  params: JsonObject;
}

export type Refusal = { type: "refused" } & Pick<EventData["call.refused"], "refuser" | "source" | "reason">;
export type Ran = Pick<EventData["call.finished"], "ending" | "result" | "ms">;
export type CallOutcome = Refusal | { type: "suspended" } | ({ type: "finished" } & Ran);

export function headerOf({ id, tool, by }: AdmittedCall) {
  return { callId: id, tool: tool.id, by };
}

/** A hook's own calls fire no hooks and meet no behaviour rules, so hooks can't loop. */
export function firesHooks({ by }: Pick<ToolCall, "by">): boolean {
  return by.type !== "hook" && by.type !== "setup";
}

import { failure, type ToolResult } from "@/lib/core/catalog/tool";
import type { ClientRequest, EventData } from "@/lib/core/events/types";
import type { JsonObject } from "@/lib/core/json";
import type { MachineFacts } from "@/lib/core/meaning/meaning";
import type { AgentAdapter, AgentEvent } from "./adapter";
import { outsideTool } from "./outside-tools";

/** A request as the agent sent it. A result comes with it, and is stored only as redaction leaves it. */
export type RequestBody = (
  | Exclude<ClientRequest, { type: "result" }>
  | ({ type: "result"; ref: string; tool: string; params: JsonObject } & Ran)
) & {
  /** What the agent has said about its machine. Without a `project`, that is the `cwd` of its first request. */
  facts?: MachineFacts;
};

type Ran = Pick<EventData["call.finished"], "ending" | "result" | "ms">;

/** An agent's event in Sluice's own terms. */
export function requestOf(agent: AgentAdapter, event: Exclude<AgentEvent, { type: "end" }>): RequestBody {
  return { ...bodyOf(agent, event), facts: event.cwd ? { cwd: event.cwd } : undefined };
}

function bodyOf(agent: AgentAdapter, event: Exclude<AgentEvent, { type: "end" }>): RequestBody {
  if (event.type === "prompt") return { type: "prompt", text: event.text };
  if (event.type === "stop") return { type: "stop", text: event.text, again: event.again };
  const call = { tool: outsideTool(event.tool, agent).id, params: event.args, ref: event.callId };
  if (event.type === "call") return { type: "call", ...call };

  const { output, error, wasInterrupted, ms = 0 } = event;
  const ending = wasInterrupted ? "cancelled" : error === undefined ? "succeeded" : "failed";
  const result: ToolResult =
    error === undefined ? { success: true, data: output, error: null, metadata: {} } : failure(error);
  return { type: "result", ...call, ending, result, ms: ms > 0 ? Math.round(ms) : 0 };
}

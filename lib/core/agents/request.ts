import type { ClientRequest, EventData } from "@/lib/core/events/types";
import type { JsonObject } from "@/lib/core/json";
import type { LocalDecision } from "@/lib/core/local/local-decision";
import type { MachineFacts } from "@/lib/core/meaning/meaning";
import type { AgentEvent, AgentProfile, AgentResult } from "./adapter";
import { translateCall } from "./arguments";

/** A request as the agent sent it. Unlike the stored `ClientRequest`, it includes a call's result, not yet redacted. */
export type RequestBody = (
  | Exclude<ClientRequest, { type: "result" }>
  | ({ type: "result"; ref: string; tool: string; params: JsonObject } & ToolRun)
) & {
  /** What the agent has said about its machine. Without a `project`, that is the `cwd` of its first request. */
  facts?: MachineFacts;
  /** What that machine has decided about the request, if it runs `sluice hook --local`. */
  local?: LocalDecision;
};

type ToolRun = Pick<EventData["call.finished"], "ending" | "result" | "ms">;

/** An agent's event in Sluice's own terms. */
export function requestOf(agent: AgentProfile, event: Exclude<AgentEvent, { type: "end" }>): RequestBody {
  const { facts } = event;
  if (event.type === "prompt") return { type: "prompt", text: event.text, facts };
  if (event.type === "stop") return { type: "stop", text: event.text, again: event.again, facts };
  if (event.type === "input") return { type: "input", kind: event.kind, message: event.message, facts };
  const { tool, params } = translateCall(agent, event);
  const call = { tool: tool.id, params, ref: event.callId, facts };
  return event.type === "call" ? { type: "call", ...call } : { type: "result", ...call, ...outcomeOf(tool.id, event) };
}

/** How a call ended. As with Sluice's own shell, a command that exits non-zero has failed. */
export function outcomeOf(toolId: string, { output, isText, exitCode, wasInterrupted, ...ran }: AgentResult): ToolRun {
  const error = ran.error ?? (exitCode ? `Exit code ${exitCode}` : null);
  const data =
    isText && typeof output === "string"
      ? { [textFieldOf(toolId)]: output, ...(exitCode !== undefined && { exit_code: exitCode }) }
      : output;
  return {
    ending: wasInterrupted ? "cancelled" : error === null ? "succeeded" : "failed",
    result: { success: error === null, data, error, metadata: {} },
    ms: Math.max(0, Math.round(ran.ms ?? 0)),
  };
}

/** The field of a result that has a tool's plain text. */
export function textFieldOf(toolId: string): string {
  return toolId === "shell.bash" ? "stdout" : toolId === "filesystem.read" ? "content" : "output";
}

import { profileOf } from "@/lib/core/agents/agents";
import { outsideTool } from "@/lib/core/agents/outside-tools";
import { type AgentReport, spawnAgent } from "@/lib/core/catalog/agent-spawn";
import { failure, type ToolDeclaration } from "@/lib/core/catalog/tool";
import { findTool } from "@/lib/core/catalog/toolbox";
import { isObject, type JsonObject, parseObject } from "@/lib/core/json";
import type { Moment, MomentCall } from "@/lib/core/rules/moment";
import type { HookEvent } from "@/lib/core/spec/hooks/events";
import type { StreamState } from "./stream-state";
import type { Caller, Counts, Failure, Notification } from "./types";

/** The id of one occurrence of a hook event. `subjectId` is the call, turn or request that it is about. */
export function momentId(subjectId: string, event: HookEvent): string {
  return `${subjectId}:${event}`;
}

/** The numbers that conditions such as `turn_count` read, as the stream has them now. */
export function countsOf(state: StreamState, bounds: Pick<Counts, "window" | "maxTurns">): Counts {
  return {
    turn: state.turns,
    tools: state.turn?.toolCalls ?? state.client.toolCalls,
    messages: state.view.length,
    tokens: state.view.tokens,
    ...bounds,
    ...(state.openTasks.size > 0 && { openTasks: state.openTasks.size }),
  };
}

/** The messages that a plan just recorded was made on. A result is planned on before it joins the model's view. */
export function recentMessagesOf({ view, run }: StreamState, planned?: HookEvent): string[] {
  return planned === "tool_end" && !run ? view.textsBeforeResult : view.recentTexts;
}

/** A model's arguments, unless they are not a JSON object. */
export function parseArguments(text: string): JsonObject | undefined {
  return parseObject(text.trim() || "{}");
}

/** The tool that a call names. An outside agent calls tools of its own, while its session's hooks call the app's. */
export function toolCalled(
  { client }: StreamState,
  tools: ToolDeclaration[],
  { tool, params, by }: { tool: string; params?: JsonObject | string; by: Pick<Caller, "type"> },
): ToolDeclaration | undefined {
  const agent = profileOf(client.kind);
  return agent && by.type === "agent"
    ? outsideTool(tool, agent, isObject(params) ? params : undefined)
    : findTool(tools, tool);
}

/** A call that has started or been refused, for the hooks on an event about it. */
export function recordedCall(state: StreamState, callId: string, tools: ToolDeclaration[]): MomentCall | undefined {
  const report = state.reports.get(callId);
  if (report) return reportMoment(report).call;
  const { started, finished, refused } = state.ledger.call(callId);
  const recorded = refused ?? started;
  if (!recorded) return undefined;
  return {
    tool: toolCalled(state, tools, recorded) ?? { id: recorded.tool },
    params: recorded.params,
    result: refused ? failure(refused.reason, { refuser: refused.refuser }) : finished?.result,
  };
}

/** The `needs_input` event for an outside agent's notification. */
export function inputMoment({ kind, message }: Notification): Moment {
  return { event: "needs_input", notification: { kind, message } };
}

/** The `agent_spawn` or `agent_complete` event for a sub-agent's report. */
export function reportMoment(report: AgentReport): Moment {
  const { agent_id, specialist, task, status, errors } = report;
  const call = { tool: { ...spawnAgent, paramAliases: { prompt: "task" } }, params: { agent_id, specialist, task } };
  if (status === "running") return { event: "agent_spawn", call };
  const result = { success: status === "completed", data: report, error: errors[0] ?? null, metadata: {} };
  return { event: "agent_complete", call: { ...call, result } };
}

/** Whether a turn's failure is the model's, and so fires the `error` hooks. */
export function isModelFailure(error: Failure | undefined): boolean {
  return error !== undefined && !["hook", "max_turns", "message_refused"].includes(error.code);
}

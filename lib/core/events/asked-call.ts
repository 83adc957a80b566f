import { receive } from "@/lib/core/catalog/channels";
import { pipelines } from "@/lib/core/catalog/pipelines";
import type { ToolDeclaration } from "@/lib/core/catalog/tool";
import { findTool } from "@/lib/core/catalog/toolbox";
import { firesHooks } from "@/lib/core/decision/checks";
import type { JsonObject } from "@/lib/core/json";
import { renderArgs } from "@/lib/core/template/render-step";
import { receiveCallId } from "./accepted-event";
import { parseArguments } from "./moments";
import { approvalStepTool } from "./pending-approval";
import type { StreamState } from "./stream-state";
import type { Caller } from "./types";

export interface AskedCall {
  tool: string;
  /** Unset when a model's arguments were not a JSON object. */
  params: JsonObject | undefined;
  by: Caller;
}

const agent = { type: "agent" } as const;

/** An unfinished call as a model, an outside agent, a channel or a step asked for it, before any rewrite. */
export function askedCall(state: StreamState, callId: string, tools: ToolDeclaration[]): AskedCall | undefined {
  const requested = state.turn?.reply?.calls.find(({ id }) => id === callId);
  if (requested) return { tool: requested.tool, params: parseArguments(requested.arguments), by: agent };

  const request = state.client.requests.get(callId);
  if (request?.type === "call") return { tool: request.tool, params: request.params, by: agent };

  const event = [...state.acceptedEvents.values()].find(({ turnId }) => receiveCallId(turnId) === callId)?.event;
  if (event) return { tool: receive.id, params: event, by: { type: "channel", provider: event.provider } };

  const { run } = state;
  const step = run?.stepOfCall(callId);
  if (!run || step?.state.callId !== callId || step.state.kind !== "tool") return undefined;
  // The log has a step's arguments only as hooks left them, so they are rendered again.
  const { toolName: tool = "", args = {} } = step.written;
  const { outputs, values } = run.readableIn(step.block);
  const params = run.created.trigger === "call" ? args : renderArgs(findTool(tools, tool), args, outputs, values).args;
  return { tool, params, by: { type: "step", stepId: step.state.path } };
}

/** Hooks' own calls and set-up fire no hooks, and a person's use of the pipeline tools belongs to no app. */
export function triggersHooks({ run }: StreamState, { tool, by }: AskedCall): boolean {
  if (by.type === "step" && tool === approvalStepTool) return false;
  if (by.type === "step") return Boolean(run?.created.agent) || !findTool(pipelines.tools, tool);
  return firesHooks({ by });
}

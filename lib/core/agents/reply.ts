import type { ToolResult } from "@/lib/core/catalog/tool";
import type { EventData } from "@/lib/core/events/types";
import { isObject, type Json, type JsonObject, jsonEquals, mapStrings } from "@/lib/core/json";
import { cutMiddle, storable } from "@/lib/core/text";
import type { AgentCall, AgentEvent, AgentProfile, AgentReply, AgentResult } from "./adapter";
import { takesContext } from "./agents";
import { translateBack, translateCall } from "./arguments";
import { outsideTool } from "./outside-tools";
import { outcomeOf, textFieldOf } from "./request";

/** What an outside agent is told about one request, in no client's format. */
export interface Answer extends Omit<EventData["client.answered"], "requestId" | "earlierNotes"> {
  /** Why the call may not run, or the prompt may not reach the model. */
  refusal?: string;
  /** The tool's id, and the arguments that it may run with. */
  tool?: string;
  params?: JsonObject;
  /** The tool's result, after any rewrite by hooks. */
  result?: ToolResult;
  /** What hooks and rules have to tell the model. */
  notes: string[];
}

/** Agents accept at most 10,000 characters in a message. */
const textBytes = 9900;

/** Converts an answer into the reply for the agent that sent `event`. */
export function replyTo(agent: AgentProfile, event: AgentEvent, answer: Answer): AgentReply {
  const { refusal, error, ask, sentBack, params, result, notes } = answer;
  const context = cutMiddle(notes.join("\n\n"), textBytes) || undefined;
  const allowed = (request: AgentEvent["type"]) => (takesContext(agent.id, request) ? context : undefined);
  switch (event.type) {
    case "prompt":
      return refusal === undefined ? { context: allowed("prompt") } : { refusedPrompt: reasonFrom(refusal) };
    case "call": {
      const isChanged = params && isRewritten(translateCall(agent, event).params, params);
      const args = isChanged ? translateBack(agent, event, params) : undefined;
      return { deny: reasonFrom(refusal ?? error), ask: reasonFrom(ask), args, context: allowed("call") };
    }
    case "result":
      return { output: result && changedOutput(agent, event, result), context };
    case "stop":
      // Context makes the agent continue, so it is sent only on the first stop, to prevent an endless loop.
      return { sentBack: reasonFrom(sentBack), context: event.again ? undefined : context };
    default:
      return {};
  }
}

/** An agent may ignore a denial whose reason is empty. */
function reasonFrom(text: string | undefined): string | undefined {
  return text === undefined ? undefined : cutMiddle(text.trim() ? text : "A hook in Sluice requires this.", textBytes);
}

/** What the model is to read in place of the output, if hooks have changed the result. */
export function changedOutput(agent: AgentProfile, event: AgentCall & AgentResult, { data, error }: ToolResult) {
  const { id } = outsideTool(event.tool, agent);
  const sent = outcomeOf(id, event).result;
  const isErrorChanged = event.isText && event.error !== undefined && isRewritten(sent.error, error);
  if (!isRewritten(sent.data, data)) return isErrorChanged ? error : undefined;
  if (sent.data === event.output || !isObject(data)) return data;
  const { [textFieldOf(id)]: text = "", exit_code: _, ...added } = data;
  return Object.keys(added).length === 0 ? text : data;
}

/**
 * Whether a hook changed a value. The log replaces NUL characters, but that is not a rewrite, and the replacement must
 * not reach the agent's files or its model.
 */
export function isRewritten(sent: Json, recorded: Json): boolean {
  return !jsonEquals(sent, recorded) && !jsonEquals(mapStrings(sent, storable), recorded);
}

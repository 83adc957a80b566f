import type { ToolResult } from "@/lib/core/catalog/tool";
import type { EventData } from "@/lib/core/events/types";
import { type Json, type JsonObject, mapStrings } from "@/lib/core/json";
import { isSame } from "@/lib/core/spec/edit/values";
import { cutMiddle, storable } from "@/lib/core/text";
import type { AgentEvent, AgentReply } from "./adapter";

/** What an outside agent is told about one request, in no client's format. */
export interface Answer extends Omit<EventData["client.answered"], "requestId" | "earlierNotes"> {
  /** Why the call may not run, or the prompt may not reach the model. */
  refusal?: string;
  /** The arguments that it may run with. */
  params?: JsonObject;
  /** As hooks have left it. */
  result?: ToolResult;
  /** What hooks and rules have to tell the model. */
  notes: string[];
}

/** Agents take 10,000 characters of a message. */
const textBytes = 9900;

/** What an answer comes to for the agent that sent `event`. */
export function replyTo(event: AgentEvent, answer: Answer): AgentReply {
  const { refusal, error, ask, sentBack, params, result, notes } = answer;
  const cut = (text?: string) => text && cutMiddle(text, textBytes);
  // On a stop, context makes the agent go on, which it must not do without end.
  const context = event.type === "stop" && event.again ? undefined : cut(notes.join("\n\n")) || undefined;
  if (event.type === "prompt" && refusal !== undefined) return { refusedPrompt: cut(refusal) };
  if (event.type === "call") {
    const args = params && isRewritten(event.args, params) ? params : undefined;
    return { deny: cut(refusal ?? error), ask: cut(ask), args, context };
  }
  const output = event.type === "result" && result && isRewritten(event.output, result.data) ? result.data : undefined;
  return { output, context, sentBack: cut(sentBack) };
}

/** The stand-in that the log keeps for a NUL is no hook's doing, and must not reach the agent's files or its model. */
function isRewritten(sent: Json, recorded: Json): boolean {
  return !isSame(sent, recorded) && !isSame(mapStrings(sent, storable), recorded);
}

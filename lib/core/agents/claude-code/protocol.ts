import type { AgentEvent, AgentReply } from "@/lib/core/agents/adapter";
import { definedFields, optionalText, requiredName, requiredObject } from "@/lib/core/agents/event-fields";
import type { JsonObject } from "@/lib/core/json";

export const events = {
  UserPromptSubmit: "prompt",
  PreToolUse: "call",
  PostToolUse: "result",
  PostToolUseFailure: "result",
  Stop: "stop",
  SessionEnd: "end",
} as const;

export function read(body: JsonObject, type: AgentEvent["type"]): AgentEvent {
  const session = { sessionId: requiredName(body, "session_id"), cwd: optionalText(body.cwd) };
  if (type === "end") return { ...session, type };
  if (type === "prompt") return { ...session, type, text: optionalText(body.prompt) ?? "" };
  if (type === "stop") {
    const text = optionalText(body.last_assistant_message) ?? "";
    return { ...session, type, text, again: body.stop_hook_active === true };
  }
  const callId = optionalText(body.tool_use_id) ?? "";
  const call = { ...session, tool: requiredName(body, "tool_name"), args: requiredObject(body, "tool_input"), callId };
  if (type === "call") return { ...call, type };

  const result = { ...call, type, ms: Number(body.duration_ms) };
  if (body.hook_event_name === "PostToolUse") return { ...result, output: body.tool_response ?? null };
  const error = optionalText(body.error) ?? "The call failed.";
  return { ...result, output: null, error, wasInterrupted: body.is_interrupt === true };
}

/** It never answers `allow`, which would skip the user's own permission prompt. */
export function write({ hook_event_name: name = null }: JsonObject, reply: AgentReply): JsonObject {
  const { deny, ask } = reply;
  const blocked = reply.sentBack ?? reply.refusedPrompt;
  const specific = definedFields({
    permissionDecision: deny !== undefined ? "deny" : ask !== undefined ? "ask" : undefined,
    permissionDecisionReason: deny ?? ask,
    updatedInput: reply.args,
    updatedToolOutput: name === "PostToolUse" ? reply.output : undefined,
    additionalContext: reply.context,
  });
  return definedFields({
    ...(blocked !== undefined && { decision: "block", reason: blocked }),
    ...(Object.keys(specific).length > 0 && { hookSpecificOutput: { hookEventName: name, ...specific } }),
    systemMessage: reply.warning,
  });
}

import type { AgentEvent, AgentReply } from "@/lib/core/agents/adapter";
import {
  definedFields,
  homeOf,
  optionalNumber,
  optionalText,
  readCall,
  readSession,
} from "@/lib/core/agents/event-fields";
import { readNotification } from "@/lib/core/agents/notification";
import type { JsonObject } from "@/lib/core/json";

export const events = {
  UserPromptSubmit: "prompt",
  PreToolUse: "call",
  PostToolUse: "result",
  PostToolUseFailure: "result",
  Notification: "input",
  Stop: "stop",
  SessionEnd: "end",
} as const;

export function read(body: JsonObject, type: AgentEvent["type"]): AgentEvent | undefined {
  const session = readSession(body, "session_id", { home: homeOf(body, ".claude") });
  switch (type) {
    case "prompt":
      return { ...session, type, text: optionalText(body.prompt) ?? "" };
    case "call":
      return { ...session, ...readCall(body), type };
    case "result": {
      const call = { ...session, ...readCall(body), type, ms: optionalNumber(body.duration_ms) };
      if (body.hook_event_name === "PostToolUse") return { ...call, output: body.tool_response ?? null };
      const error = optionalText(body.error) ?? "The call failed.";
      return { ...call, output: null, error, wasInterrupted: body.is_interrupt === true };
    }
    case "input": {
      const input = readNotification(body);
      return input && { ...session, ...input };
    }
    case "stop": {
      const text = optionalText(body.last_assistant_message) ?? "";
      return { ...session, type, text, again: body.stop_hook_active === true };
    }
    case "end":
      return { ...session, type };
  }
}

/** Writes a reply in Claude Code's format. It never says `allow`, which would skip the user's own permission prompt. */
export function write({ hook_event_name: name = null }: JsonObject, reply: AgentReply): JsonObject {
  const { deny, ask } = reply;
  const block = reply.sentBack ?? reply.refusedPrompt;
  const specific = definedFields({
    permissionDecision: deny !== undefined ? "deny" : ask !== undefined ? "ask" : undefined,
    permissionDecisionReason: deny ?? ask,
    updatedInput: reply.args,
    updatedToolOutput: name === "PostToolUse" ? reply.output : undefined,
    additionalContext: reply.context,
  });
  return definedFields({
    ...(block !== undefined && { decision: "block", reason: block }),
    ...(Object.keys(specific).length > 0 && { hookSpecificOutput: { hookEventName: name, ...specific } }),
    systemMessage: reply.warning,
  });
}

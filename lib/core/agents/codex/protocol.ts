import type { AgentEvent, AgentReply } from "@/lib/core/agents/adapter";
import { definedFields, homeOf, optionalText, paragraphs, readCall, readSession } from "@/lib/core/agents/event-fields";
import { asText, type JsonObject } from "@/lib/core/json";

export const events = {
  UserPromptSubmit: "prompt",
  PreToolUse: "call",
  PostToolUse: "result",
  PermissionRequest: "input",
  Stop: "stop",
  SessionEnd: "end",
} as const;

export function read(body: JsonObject, type: AgentEvent["type"]): AgentEvent {
  const session = readSession(body, "session_id", { home: homeOf(body, ".codex") });
  switch (type) {
    case "prompt":
      return { ...session, type, text: optionalText(body.prompt) ?? "" };
    case "call":
      return { ...session, ...readCall(body), type };
    case "result":
      return { ...session, ...readCall(body), type, output: body.tool_response ?? null, isText: true };
    case "input":
      return {
        ...session,
        type,
        kind: "permission",
        message: `Codex needs your permission to use ${readCall(body).tool}`,
      };
    case "stop": {
      const text = optionalText(body.last_assistant_message) ?? "";
      return { ...session, type, text, again: body.stop_hook_active === true };
    }
    case "end":
      return { ...session, type };
  }
}

/** Codex discards an answer that has a field or a combination that it doesn't know, and then runs the call. */
export function write({ hook_event_name: name = null }: JsonObject, reply: AgentReply): JsonObject {
  const { args, output, context } = reply;
  const specific = (fields: JsonObject) => ({ hookSpecificOutput: { hookEventName: name, ...fields } });
  const deny = reply.deny ?? reply.ask;
  if (deny !== undefined) {
    return specific({ permissionDecision: "deny", permissionDecisionReason: paragraphs(deny, context) ?? "" });
  }
  if (name === "Stop") return blocking(paragraphs(reply.sentBack, context));
  const fields = definedFields({
    // Codex accepts new arguments only together with `allow`.
    ...(args && { permissionDecision: "allow", updatedInput: args }),
    additionalContext: context,
  });
  return definedFields({
    // After a tool, the reason takes the place of the result.
    ...blocking(output === undefined ? reply.refusedPrompt : asText(output)),
    ...(Object.keys(fields).length > 0 && specific(fields)),
    systemMessage: reply.warning,
  });
}

function blocking(reason: string | undefined): JsonObject {
  return reason === undefined ? {} : { decision: "block", reason: reason.trim() ? reason : "(no output)" };
}

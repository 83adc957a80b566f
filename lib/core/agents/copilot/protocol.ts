import type { AgentEvent, AgentReply } from "@/lib/core/agents/adapter";
import { definedFields, homeOf, optionalText, paragraphs, readCall, readSession } from "@/lib/core/agents/event-fields";
import { readNotification } from "@/lib/core/agents/notification";
import { asText, type JsonObject, parseObject, valueAt } from "@/lib/core/json";

export const ownEvents = {
  userPromptSubmitted: "prompt",
  preToolUse: "call",
  postToolUse: "result",
  postToolUseFailure: "result",
  notification: "input",
  agentStop: "stop",
  sessionEnd: "end",
} as const;

/** A hook that is configured under one of these names gets the same event with its fields in snake case. */
export const pascalCaseEvents = {
  UserPromptSubmit: "prompt",
  PreToolUse: "call",
  PostToolUse: "result",
  PostToolUseFailure: "result",
  Stop: "stop",
} as const;

export const events = { ...ownEvents, ...pascalCaseEvents, Notification: "input", SessionEnd: "end" } as const;

/** The event's name. Copilot CLI's camel-case events don't include it, so it is inferred from their fields. */
export function eventName(body: JsonObject): string | undefined {
  if (body.hook_event_name !== undefined) return optionalText(body.hook_event_name);
  if ("toolName" in body && "toolResult" in body) return "postToolUse";
  if ("toolName" in body) return "error" in body ? "postToolUseFailure" : "preToolUse";
  if (!("sessionId" in body && "cwd" in body)) return undefined;
  if ("stopReason" in body) return "agentName" in body ? "subagentStop" : "agentStop";
  if ("prompt" in body && !("transformedPrompt" in body)) return "userPromptSubmitted";
  return "reason" in body ? "sessionEnd" : "other";
}

export function read(body: JsonObject, type: AgentEvent["type"]): AgentEvent | undefined {
  const idKey = "session_id" in body ? "session_id" : "sessionId";
  const session = readSession(body, idKey, { home: homeOf(body, ".copilot") });
  switch (type) {
    case "prompt":
      return { ...session, type, text: optionalText(body.prompt) ?? "" };
    case "call":
      return { ...session, ...callOf(body), type };
    case "result": {
      const call = { ...session, ...callOf(body), type };
      const result = resultOf(body);
      if (!result) return { ...call, output: null, error: optionalText(body.error) ?? "The call failed." };
      return { ...call, output: result.output, isText: true, exitCode: result.exitCode };
    }
    case "input": {
      const input = readNotification(body);
      return input && { ...session, ...input };
    }
    case "stop":
      return { ...session, type, text: "", again: body.stop_hook_active === true };
    case "end":
      return { ...session, type };
  }
}

/** Copilot CLI ends a command's output with a line of its own, such as `<shellId: 1 completed with exit code 0>`. */
function resultOf(body: JsonObject) {
  const sent =
    valueAt(body, ["toolResult", "textResultForLlm"]) ?? valueAt(body, ["tool_result", "text_result_for_llm"]);
  if (sent === undefined) return undefined;
  const isCommand = typeof sent === "string" && typeof callOf(body).args.command === "string";
  const [status = "", code] = (isCommand && /<[^<>]*exit code (\d+)>\s*$/.exec(sent.slice(-200))) || [];
  return isCommand && code
    ? { output: sent.slice(0, -status.length), status, exitCode: Number(code) }
    : { output: sent };
}

function callOf(body: JsonObject) {
  const [tool, args] = "toolName" in body ? ["toolName", "toolArgs"] : ["tool_name", "tool_input"];
  const keys = { tool, args, callId: "" };
  const sent = body[args];
  // A patch comes as plain text, and under PascalCase names its tool is called `Edit`.
  const patch = typeof sent === "string" && !parseObject(sent) ? sent : undefined;
  if (patch !== undefined && /^(apply_patch|Edit)$/.test(String(body[tool]))) {
    return { tool: "apply_patch", args: { input: patch }, callId: "" };
  }
  const call = readCall(body, keys);
  // This one tool views, creates or edits, as its `command` says.
  if (call.tool !== "str_replace_editor") return call;
  const { command } = call.args;
  return { ...call, tool: command === "view" || command === "create" ? command : "edit" };
}

export function write(body: JsonObject, reply: AgentReply): JsonObject {
  const { deny, ask, output, context } = reply;
  if (/^(agent)?Stop$/.test(eventName(body) ?? "")) {
    const reason = paragraphs(reply.sentBack, context);
    return reason ? { decision: "block", reason } : {};
  }
  return definedFields({
    permissionDecision: deny !== undefined ? "deny" : ask !== undefined ? "ask" : undefined,
    permissionDecisionReason: deny ?? ask,
    modifiedArgs: reply.args,
    modifiedResult:
      output === undefined
        ? undefined
        : { resultType: "success", textResultForLlm: asText(output) + (resultOf(body)?.status ?? "") },
    additionalContext: context,
  });
}

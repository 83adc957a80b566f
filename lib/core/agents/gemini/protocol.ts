import type { AgentEvent, AgentReply, AgentResult } from "@/lib/core/agents/adapter";
import { definedFields, homeOf, optionalText, paragraphs, readCall, readSession } from "@/lib/core/agents/event-fields";
import { asText, isObject, type Json, type JsonObject, valueAt } from "@/lib/core/json";

export const events = {
  BeforeAgent: "prompt",
  BeforeTool: "call",
  AfterTool: "result",
  Notification: "input",
  AfterAgent: "stop",
  SessionEnd: "end",
} as const;

export function read(body: JsonObject, type: AgentEvent["type"]): AgentEvent {
  const session = readSession(body, "session_id", { home: homeOf(body, ".gemini") });
  switch (type) {
    case "prompt":
      return { ...session, type, text: optionalText(body.prompt) ?? "" };
    case "call":
      return { ...session, ...callOf(body), type };
    case "result":
      return { ...session, ...callOf(body), ...resultOf(body), type };
    case "input":
      return { ...session, type, kind: "permission", message: optionalText(body.message) ?? "" };
    case "stop":
      return {
        ...session,
        type,
        text: optionalText(body.prompt_response) ?? "",
        again: body.stop_hook_active === true,
      };
    case "end":
      return { ...session, type };
  }
}

/** The name of an MCP tool doesn't show where the server's part ends, but `mcp_context` does. */
function callOf(body: JsonObject) {
  const [server, tool] = ["server_name", "tool_name"].map((key) => optionalText(valueAt(body, ["mcp_context", key])));
  return { ...readCall(body), ...(server && tool && { tool: `mcp__${server}__${tool}` }) };
}

function resultOf(body: JsonObject): AgentResult {
  const { content, text, error } = responseOf(body);
  const [, code] = /^Exit Code: (\d+)$/m.exec(text?.after ?? "") ?? [];
  const message = error ? (optionalText(valueAt(error, ["message"])) ?? asText(error)) : undefined;
  return { output: text?.output ?? content, isText: true, error: message, exitCode: code ? Number(code) : undefined };
}

function responseOf({ tool_name, tool_response: response = null }: JsonObject) {
  const { llmContent: content = null, error } = isObject(response) ? response : { llmContent: response };
  const whole = textOfParts(content);
  return { content, error, text: whole === undefined ? whole : splitOutput(whole, tool_name === "run_shell_command") };
}

/** The tool's own output, and what Gemini CLI has put before and after it for the model. */
function splitOutput(whole: string, isCommand: boolean) {
  const start = isCommand ? /^(<untrusted_context[^>]*>\n)?(Output: )?/ : /^(<untrusted_context[^>]*>\n)?/;
  const end = isCommand
    ? /(\n(Exit Code|Signal|Background PIDs|Process Group PGID): [\w, ]+)*(\n<\/untrusted_context>)?$/
    : /(\n<\/untrusted_context>)?$/;
  const before = start.exec(whole)?.[0] ?? "";
  const after = end.exec(whole.slice(before.length).slice(-300))?.[0] ?? "";
  const output = whole.slice(before.length, whole.length - after.length);
  return { before, output: isCommand && output === "(empty)" ? "" : output, after };
}

/** The parts joined as text, or undefined if any part is not text. */
function textOfParts(content: Json): string | undefined {
  const texts = [content].flat().map((part) => (isObject(part) ? part.text : part));
  return texts.every((text) => typeof text === "string") ? texts.join("\n") : undefined;
}

/** A new result keeps the marks that tell the model not to trust it, and the command's exit code. */
function replacement(body: JsonObject, output: Json): string {
  const { before = "", after = "" } = responseOf(body).text ?? {};
  return before + asText(output) + after;
}

export function write(body: JsonObject, reply: AgentReply): JsonObject {
  const { hook_event_name: name = null } = body;
  const { ask, args, output, context } = reply;
  // `deny` refuses a call or a prompt, replaces a result, and sends the agent back to work.
  const refusal =
    reply.deny ?? reply.refusedPrompt ?? reply.sentBack ?? (output === undefined ? output : replacement(body, output));
  if (refusal !== undefined || (name === "AfterAgent" && context)) {
    const reason = paragraphs(refusal, context) ?? "(no output)";
    return definedFields({ decision: "deny", reason, systemMessage: reply.warning });
  }
  const specific = definedFields({ tool_input: args, additionalContext: context });
  return {
    // Gemini CLI's permission prompt shows `systemMessage`, not `reason`.
    ...(ask !== undefined && { decision: "ask", reason: ask, systemMessage: ask }),
    ...(Object.keys(specific).length > 0 && { hookSpecificOutput: { hookEventName: name, ...specific } }),
  };
}

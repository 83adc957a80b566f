import type { AgentEvent, AgentReply, AgentResult } from "@/lib/core/agents/adapter";
import {
  definedFields,
  homeOf,
  optionalNumber,
  optionalText,
  paragraphs,
  readCall,
  readSession,
} from "@/lib/core/agents/event-fields";
import { isObject, type JsonObject, parseObject, valueAt } from "@/lib/core/json";

/** The events that Sluice's settings ask for. Those about tools cover every tool. */
export const configuredEvents = {
  beforeSubmitPrompt: "prompt",
  preToolUse: "call",
  postToolUse: "result",
  postToolUseFailure: "result",
  stop: "stop",
  sessionEnd: "end",
} as const;

/** Cursor also has an event for each kind of tool. A configuration that asks for both reports a call twice. */
export const events = {
  ...configuredEvents,
  beforeShellExecution: "call",
  beforeMCPExecution: "call",
  beforeReadFile: "call",
  afterShellExecution: "result",
  afterMCPExecution: "result",
  afterFileEdit: "result",
} as const;

export function read(body: JsonObject, type: AgentEvent["type"]): AgentEvent | undefined {
  const project = projectOf(body);
  const session = readSession(body, "conversation_id", { cwd: project, project, home: homeOf(body, ".cursor") });
  switch (type) {
    case "prompt":
      return { ...session, type, text: optionalText(body.prompt) ?? "" };
    case "call":
      return { ...session, ...callOf(body), type };
    case "result":
      return { ...session, ...callOf(body), ...resultOf(body), type, ms: optionalNumber(body.duration) };
    case "stop": {
      // An agent that its user has stopped, or that has failed, must not be sent back to work.
      const again = Number(body.loop_count) > 0 || body.status === "aborted" || body.status === "error";
      return { ...session, type, text: "", again };
    }
    case "end":
      return { ...session, type };
    case "input":
      return undefined;
  }
}

/** Of a workspace's several roots, the one that the call is made in. */
function projectOf({ workspace_roots: listed, cwd }: JsonObject): string | undefined {
  const roots = [listed].flat().flatMap((root) => optionalText(root) ?? []);
  return roots.find((root) => `${cwd}/`.startsWith(`${root}/`)) ?? roots[0];
}

function callOf(body: JsonObject) {
  const { hook_event_name: name, command, file_path, edits } = body;
  const calling = (tool_name: string, args: Parameters<typeof definedFields>[0]) =>
    readCall({ tool_name, tool_input: definedFields(args) });
  if (/Shell/.test(String(name))) return calling("Shell", { command });
  if (name === "beforeReadFile") return calling("Read", { file_path });
  if (name === "afterFileEdit") return calling("Write", { file_path, edits });
  const call = readCall(body);
  if (!/MCP/.test(String(name)) || call.tool.startsWith("MCP:")) return call;
  return { ...call, tool: ["MCP", optionalText(body.mcp_server_name), call.tool].filter(Boolean).join(":") };
}

function resultOf(body: JsonObject): AgentResult {
  if (body.hook_event_name === "postToolUseFailure") {
    const error = optionalText(body.error_message) ?? "The call failed.";
    return { output: null, error, wasInterrupted: body.is_interrupt === true };
  }
  const sent = body.tool_output ?? body.result_json ?? body.output ?? null;
  const parsed = typeof sent === "string" && body.output === undefined ? parseObject(sent) : sent;
  if (!isObject(parsed)) return { output: sent, isText: true };
  if (body.tool_name !== "Shell") return { output: parsed };
  const { exitCode, output, ...rest } = parsed;
  return {
    output: definedFields({ stdout: output, ...rest, exit_code: exitCode }),
    exitCode: optionalNumber(exitCode),
  };
}

const noRewrite =
  "A hook rewrote this call, and Cursor takes a rewrite only on `preToolUse`. Connect that event instead.";

export function write(body: JsonObject, reply: AgentReply): JsonObject {
  const { args, output, context, refusedPrompt } = reply;
  const name = String(body.hook_event_name);
  switch (valueAt(events, [name])) {
    case "call": {
      const deny = reply.deny ?? reply.ask ?? (args && name !== "preToolUse" ? noRewrite : undefined);
      // With `failClosed`, an answer without a permission would block the call.
      if (deny === undefined) return definedFields({ permission: "allow", updated_input: args });
      return { permission: "deny", user_message: deny, agent_message: deny };
    }
    case "prompt":
      return definedFields({ continue: refusedPrompt === undefined, user_message: refusedPrompt });
    case "stop":
      return definedFields({ followup_message: paragraphs(reply.sentBack, context) });
    default: {
      const isMcp = name === "postToolUse" && String(body.tool_name).startsWith("MCP:");
      return definedFields({ updated_mcp_tool_output: isMcp ? output : undefined, additional_context: context });
    }
  }
}

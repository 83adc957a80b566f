// A transcript has a call as the model made it. These give it the name and the arguments that Codex's hooks report.

import type { AgentCall, AgentResult } from "@/lib/core/agents/adapter";
import { definedFields, optionalNumber, optionalText } from "@/lib/core/agents/event-fields";
import { objectOrEmpty, requiredName, textOf } from "@/lib/core/agents/transcript-fields";
import { asText, type Json, type JsonObject, parseObject, valueAt } from "@/lib/core/json";
import { shellWord } from "@/lib/core/template/shell-quoting";

type Invocation = Omit<AgentCall, "callId">;

const shellTools = ["exec_command", "shell_command", "shell", "container.exec"];

/** The call that an item of a transcript is, if it is one. */
export function callOf(item: JsonObject): AgentCall | undefined {
  if (item.type === "local_shell_call") {
    const { command, working_directory } = objectOrEmpty(item.action);
    return { callId: requiredName(item, item.call_id ? "call_id" : "id"), ...shellCall(command, working_directory) };
  }
  if (item.type !== "function_call" && item.type !== "custom_tool_call") return undefined;
  const [callId, name] = [requiredName(item, "call_id"), requiredName(item, "name")];
  const args =
    parseObject(optionalText(item.arguments) ?? "") ?? definedFields({ input: item.input ?? item.arguments });
  const server = /^mcp__(.+?)(__)?$/.exec(optionalText(item.namespace) ?? "")?.[1];
  if (server) return { callId, tool: `mcp__${server}__${name}`, args };
  if (shellTools.includes(name)) return { callId, ...shellCall(args.cmd ?? args.command, args.workdir) };
  return { callId, tool: name, args: name === "apply_patch" ? { command: args.input ?? "" } : args };
}

/** Older versions give a command as a list of words, which is nearly always `bash -lc SCRIPT`. */
function shellCall(command: Json | undefined, folder: Json | undefined): Invocation {
  const words = Array.isArray(command) ? command.map(asText) : undefined;
  const [program = "", option = "", script] = words ?? [];
  if (program === "apply_patch") return { tool: program, args: { command: option } };
  const isScript = words?.length === 3 && /(^|\/)(ba|z)?sh$/.test(program) && /^-l?c$/.test(option);
  const line = isScript ? script : (words?.map(shellWord).join(" ") ?? command);
  return { tool: "Bash", args: definedFields({ command: line, cwd: optionalText(folder) }) };
}

/** The lines that Codex puts before a tool's output. */
const header = /^(?:(?:Chunk ID|Exit code|Wall time|Process|Original token|Total output)\b.*\n){1,6}Output:\n?/;
const declined = /^(Wall time: .*\n)?(aborted|(exec command |patch )?rejected by user)/;
const failed = /^(apply_patch verification failed|failed to parse function arguments|unsupported call)/;

/** What the model was shown of a result. Older versions put a command's output and exit code in JSON. */
export function resultOf(output: Json | undefined): AgentResult {
  const text = textOf(objectOrEmpty(output).content ?? output);
  if (declined.test(text) || failed.test(text))
    return { output: null, error: text, wasInterrupted: declined.test(text) };
  const structured = parseObject(text);
  const exitCode = optionalNumber(valueAt(structured, ["metadata", "exit_code"]));
  if (exitCode !== undefined) return { output: structured?.output ?? "", isText: true, exitCode };
  const [head = ""] = header.exec(text) ?? [];
  const code = /(?:Exit code:|exited with code) (-?\d{1,10})/.exec(head)?.[1];
  return { output: text.slice(head.length), isText: true, exitCode: code ? Number(code) : undefined };
}

/** The command, patch or MCP call that an `item_completed` event is about. */
export function completedCallOf(item: JsonObject): { call: AgentCall; result: AgentResult } | undefined {
  const completed = (call: Invocation, result: AgentResult, error?: Json) => {
    const hasFailed = item.status !== "completed" && !result.exitCode;
    const failure = { error: optionalText(error) ?? "The call failed.", wasInterrupted: item.status === "declined" };
    return { call: { ...call, callId: requiredName(item, "id") }, result: { ...result, ...(hasFailed && failure) } };
  };
  switch (item.type) {
    case "CommandExecution": {
      const result = { output: item.aggregated_output ?? "", isText: true, exitCode: optionalNumber(item.exit_code) };
      return completed(shellCall(item.command, pathOf(item.cwd)), result);
    }
    case "FileChange": {
      const call = { tool: "apply_patch", args: { command: patchOf(objectOrEmpty(item.changes)) } };
      return completed(call, { output: item.stdout ?? "", isText: true }, item.stderr);
    }
    case "McpToolCall": {
      const tool = `mcp__${requiredName(item, "server")}__${requiredName(item, "tool")}`.replaceAll("-", "_");
      const error = valueAt(item, ["error", "message"]);
      return completed({ tool, args: objectOrEmpty(item.arguments) }, { output: item.result ?? null }, error);
    }
    default:
      return undefined;
  }
}

function pathOf(folder: Json | undefined): Json | undefined {
  const isUrl = typeof folder === "string" && folder.startsWith("file://");
  return isUrl ? decodeURIComponent(folder.replace(/^file:\/\/(\/(?=\w:))?/, "")) : folder;
}

function patchOf(changes: JsonObject): string {
  const sections = Object.entries(changes).map(([file, change]) => {
    const { type, content, unified_diff, move_path } = objectOrEmpty(change);
    if (type === "delete") return `*** Delete File: ${file}`;
    if (type === "add") return `*** Add File: ${file}\n${textOf(content).replace(/\n$/, "").replace(/^/gm, "+")}`;
    const move = move_path ? `*** Move to: ${move_path}\n` : "";
    return `*** Update File: ${file}\n${move}${textOf(unified_diff).trimEnd()}`;
  });
  return ["*** Begin Patch", ...sections, "*** End Patch"].join("\n");
}

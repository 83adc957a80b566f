import type { AgentAdapter } from "@/lib/core/agents/adapter";
import { hookTimeout } from "@/lib/core/agents/hook-entries";
import { eventName, events, ownEvents, pascalCaseEvents, read, write } from "./protocol";

const create = { id: "filesystem.write", fields: { file_text: "content" } };
const edit = { id: "filesystem.edit", fields: { old_str: "old_string", new_str: "new_string" } };
const grep = { id: "filesystem.grep", fields: { paths: "path" } };
/** A tool that sends input to a shell that is already running. */
const shellInput = { countsAs: ["shell.bash"], fields: { input: "command" } };

export const copilot: AgentAdapter<"copilot"> = {
  id: "copilot",
  name: "Copilot CLI",
  ...{ events, eventName, read, write },
  isOwn: (body) =>
    "sessionId" in body ||
    "toolName" in body ||
    "tool_result" in body ||
    (Object.hasOwn(pascalCaseEvents, String(body.hook_event_name)) &&
      typeof body.timestamp === "string" &&
      !("tool_use_id" in body || "permission_mode" in body)),
  sampleCall: ({ sessionId, cwd, command }) => ({ sessionId, cwd, toolName: "bash", toolArgs: { command } }),
  tools: {
    bash: { id: "shell.bash" },
    powershell: { id: "shell.bash" },
    write_bash: shellInput,
    write_powershell: shellInput,
    view: { id: "filesystem.read" },
    ...{ create, Write: create, edit, Edit: edit, grep, rg: grep },
    // New arguments must be an object, and this tool takes plain text.
    apply_patch: { id: "filesystem.edit", fields: { input: "patch" }, rewritable: [] },
    glob: { id: "filesystem.glob", fields: { paths: "path" } },
    web_fetch: {},
    task: {},
    // These query the agent's own notes, so hooks on a project's databases don't apply.
    ...{ sql: { paramRoles: {} }, session_store_sql: { paramRoles: {} } },
  },
  mcpNames: { prefix: "", separator: "-", serverEndsAt: "last" },
  cannot: ["refuse a prompt", "take context with a prompt", "take context with a call"],
  ignoresStandardError: true,
  settings: {
    files: { user: ".copilot/hooks/sluice.json", project: ".github/hooks/sluice.json" },
    required: { version: 1 },
    entries: (command, seconds = hookTimeout) =>
      Object.fromEntries(
        Object.keys(ownEvents).map((name) => [name, { type: "command", bash: command, timeoutSec: seconds }]),
      ),
  },
};

import type { AgentAdapter } from "@/lib/core/agents/adapter";
import { homeOf, optionalText } from "@/lib/core/agents/event-fields";
import { commandGroups, hookTimeout } from "@/lib/core/agents/hook-entries";
import { events, read, write } from "./protocol";

const file = { file_path: "path" };
const inFolder = { dir_path: "path" };
const grep = { id: "filesystem.grep", fields: { ...inFolder, include_pattern: "glob" } };

export const gemini: AgentAdapter<"gemini"> = {
  id: "gemini",
  name: "Gemini CLI",
  ...{ events, read, write },
  eventName: (body) => optionalText(body.hook_event_name),
  isOwn: (body) =>
    /^(Before|After)(Tool|Agent|Model)|^PreCompress$/.test(String(body.hook_event_name)) ||
    body.notification_type === "ToolPermission" ||
    homeOf(body, ".gemini") !== undefined,
  sampleCall: ({ sessionId, cwd, command }) => ({
    ...{ hook_event_name: "BeforeTool", session_id: sessionId, cwd },
    ...{ tool_name: "run_shell_command", tool_input: { command } },
  }),
  tools: {
    run_shell_command: { id: "shell.bash", fields: { dir_path: "cwd", is_background: "run_in_background" } },
    read_file: { id: "filesystem.read", fields: file },
    // Each entry of `include` is a file, a folder or a glob.
    read_many_files: {
      countsAs: ["filesystem.read"],
      paramAliases: { path: "include" },
      paramRoles: { include: "search names", path: "search" },
    },
    write_file: { id: "filesystem.write", fields: file },
    replace: { id: "filesystem.edit", fields: { ...file, allow_multiple: "replace_all" } },
    grep_search: grep,
    search_file_content: grep,
    glob: { id: "filesystem.glob", fields: inFolder },
    list_directory: { id: "filesystem.ls", fields: inFolder },
    web_fetch: {},
    google_web_search: {},
  },
  mcpNames: { prefix: "mcp_", separator: "_", serverEndsAt: "first" },
  // New arguments are merged over the old.
  cannot: ["remove arguments", "take context with a call"],
  settings: {
    files: {
      user: ".gemini/settings.json",
      project: ".gemini/settings.json",
      managed: "/etc/gemini-cli/settings.json",
    },
    entries: (command, seconds = hookTimeout) =>
      commandGroups(events, command, { name: "sluice", timeout: seconds * 1000 }),
  },
};

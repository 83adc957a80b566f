import type { AgentAdapter } from "@/lib/core/agents/adapter";
import { optionalText } from "@/lib/core/agents/event-fields";
import { hookTimeout } from "@/lib/core/agents/hook-entries";
import { configuredEvents, events, read, write } from "./protocol";

const file = { file_path: "path" };

export const cursor: AgentAdapter<"cursor"> = {
  id: "cursor",
  name: "Cursor",
  ...{ events, read, write },
  eventName: (body) => optionalText(body.hook_event_name),
  isOwn: (body) => "conversation_id" in body || "cursor_version" in body,
  sampleCall: ({ sessionId, cwd, command }) => ({
    ...{ hook_event_name: "preToolUse", conversation_id: sessionId, cwd },
    ...{ tool_name: "Shell", tool_input: { command }, tool_use_id: "sample" },
  }),
  tools: {
    Shell: { id: "shell.bash", fields: { working_directory: "cwd" } },
    Read: { fields: file },
    // Its edits are reported as writes too.
    Write: { countsAs: ["filesystem.edit"], fields: { ...file, contents: "content" } },
    Delete: { id: "filesystem.delete", fields: file },
    Grep: {},
    Task: {},
  },
  mcpNames: { prefix: "MCP:", separator: ":", serverEndsAt: "first" },
  cannot: [
    "ask",
    "replace its own tools' results",
    "take context with a prompt",
    "take context with a call",
    "say that it needs input",
  ],
  settings: {
    files: { user: ".cursor/hooks.json", project: ".cursor/hooks.json", managed: "/etc/cursor/hooks.json" },
    required: { version: 1 },
    entries: (command, seconds = hookTimeout) =>
      Object.fromEntries(
        Object.entries(configuredEvents).map(([name, type]) => [
          name,
          { command, timeout: seconds, ...(type === "call" && { failClosed: true }) },
        ]),
      ),
  },
};

import type { AgentAdapter } from "@/lib/core/agents/adapter";
import { homeOf, optionalText } from "@/lib/core/agents/event-fields";
import { events, read, write } from "./protocol";
import { commandHooks, httpHooks, settings } from "./settings";

// Stored sessions have Claude Code's calls under its own field names and under these tool ids, so neither may change.
const fileTool = { paramAliases: { path: "file_path" } };

export const claudeCode: AgentAdapter<"claude-code"> = {
  id: "claude-code",
  name: "Claude Code",
  ...{ events, read, write, settings },
  eventName: (body) => optionalText(body.hook_event_name),
  isOwn: (body) =>
    homeOf(body, ".claude") !== undefined && Object.hasOwn(events, String(body.hook_event_name)) && !body.turn_id,
  sampleCall: ({ sessionId, cwd, command }) => ({
    ...{ hook_event_name: "PreToolUse", session_id: sessionId, cwd },
    ...{ tool_name: "Bash", tool_input: { command }, tool_use_id: "sample" },
  }),
  tools: {
    Bash: {},
    Monitor: { countsAs: ["shell.bash"], paramAliases: { timeout: "timeout_ms" } },
    PowerShell: { countsAs: ["shell.bash"] },
    Read: fileTool,
    Write: fileTool,
    Edit: fileTool,
    MultiEdit: { countsAs: ["filesystem.edit"], ...fileTool },
    NotebookEdit: {
      countsAs: ["filesystem.edit"],
      paramAliases: { path: "notebook_path", file_path: "notebook_path" },
    },
    Grep: { paramAliases: {} },
    ...{ Glob: {}, WebFetch: {}, WebSearch: {}, Agent: {}, Skill: {}, TodoWrite: {} },
  },
  cannot: [],
  setups: [
    {
      title: "Over HTTP",
      advice: "Add to `.claude/settings.local.json`. Nothing to install, but calls go ahead while Sluice is down.",
      text: httpHooks,
    },
    {
      title: "As a command",
      advice: "Or add this instead. It blocks calls while Sluice is down, and needs `sluice` on the PATH.",
      text: commandHooks,
    },
  ],
};

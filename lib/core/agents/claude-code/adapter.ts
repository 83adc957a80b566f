import type { AgentAdapter } from "@/lib/core/agents/adapter";
import { optionalText } from "@/lib/core/agents/event-fields";
import { events, read, write } from "./protocol";
import { commandHooks, httpHooks, settings } from "./settings";

const fileTool = { paramAliases: { path: "file_path" } };

export const claudeCode: AgentAdapter<"claude-code"> = {
  id: "claude-code",
  name: "Claude Code",
  ...{ events, read, write, settings },
  eventName: (body) => optionalText(body.hook_event_name),
  tools: {
    ...{ Bash: {}, Read: fileTool, Write: fileTool, Edit: fileTool, Glob: {}, Grep: {}, NotebookEdit: {} },
    ...{ WebFetch: {}, WebSearch: {}, Agent: {}, Skill: {}, TodoWrite: {} },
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

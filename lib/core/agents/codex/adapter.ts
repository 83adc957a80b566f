import type { AgentAdapter } from "@/lib/core/agents/adapter";
import { homeOf, optionalText } from "@/lib/core/agents/event-fields";
import { commandGroups } from "@/lib/core/agents/hook-entries";
import { events, read, write } from "./protocol";

export const codex: AgentAdapter<"codex"> = {
  id: "codex",
  name: "Codex",
  ...{ events, read, write },
  eventName: (body) => optionalText(body.hook_event_name),
  isOwn: (body) => body.turn_id !== undefined || homeOf(body, ".codex") !== undefined,
  sampleCall: ({ sessionId, cwd, command }) => ({
    ...{ hook_event_name: "PreToolUse", session_id: sessionId, cwd, turn_id: "sample" },
    ...{ tool_name: "Bash", tool_input: { command }, tool_use_id: "sample" },
  }),
  tools: {
    Bash: { rewritable: ["command"] },
    apply_patch: { id: "filesystem.edit", fields: { command: "patch" }, rewritable: ["patch"] },
    view_image: { countsAs: ["filesystem.read"] },
  },
  replacesHyphens: true,
  cannot: ["ask"],
  settings: {
    files: { user: ".codex/hooks.json", project: ".codex/hooks.json" },
    entries: (command) => commandGroups(events, command),
    nextStep: "Then trust the new hooks with `/hooks` in Codex.",
  },
};

import type { AgentAdapter } from "@/lib/core/agents/adapter";
import { plugin } from "./plugin";
import { eventName, events, read, write } from "./protocol";

const file = { filePath: "path" };
const patch = { id: "filesystem.edit", fields: { patchText: "patch" }, rewritable: ["patch"] };

export const opencode: AgentAdapter<"opencode"> = {
  id: "opencode",
  name: "opencode",
  ...{ events, eventName, read, write },
  isOwn: (body) => "sessionID" in body,
  sampleCall: ({ sessionId, cwd, command }) => ({
    ...{ hook_event_name: "tool.execute.before", sessionID: sessionId, cwd },
    ...{ tool: "bash", args: { command }, callID: "sample" },
  }),
  tools: {
    bash: { id: "shell.bash", fields: { workdir: "cwd" } },
    read: { id: "filesystem.read", fields: file },
    write: { id: "filesystem.write", fields: file },
    edit: {
      id: "filesystem.edit",
      fields: { ...file, oldString: "old_string", newString: "new_string", replaceAll: "replace_all" },
    },
    multiedit: { id: "filesystem.multi_edit", countsAs: ["filesystem.edit"], fields: file },
    apply_patch: patch,
    patch,
    grep: { id: "filesystem.grep", fields: { include: "glob" } },
    glob: { id: "filesystem.glob" },
    list: { id: "filesystem.ls" },
    // Its `command` is the slash command that started it, which no shell runs.
    task: { paramRoles: {} },
    ...{ webfetch: {}, plan_enter: {}, plan_exit: {} },
  },
  mcpNames: { prefix: "", separator: "_", serverEndsAt: "first" },
  cannot: ["ask", "be sent back to work", "take context with a call"],
  settings: { files: { user: ".config/opencode/plugins/sluice.js", project: ".opencode/plugins/sluice.js" }, plugin },
};

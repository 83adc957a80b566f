import { expect, test } from "vitest";
import { meaningOf } from "@/lib/core/meaning/meaning-of";
import { covers } from "@/lib/core/rules/capability-gates";
import { matchesTool } from "@/lib/core/rules/tool-matcher";
import { hookSchema } from "@/lib/core/spec/hooks/hook";
import { agentForms } from "@/test/agent-forms";
import { agents, findAgent } from "./agents";
import { translateBack, translateCall } from "./arguments";
import { limitsOnHook } from "./hook-limits";
import { outsideTool } from "./outside-tools";
import { eventOf, senderOf } from "./read-event";
import { addHooks, removeHooks } from "./settings-file";

const translate = (id, tool, args) => translateCall(findAgent(id), { tool, args, callId: "" });
const patch = (line) => `*** Begin Patch\n*** ${line}: a.ts\n*** End Patch`;

test.each([
  ["claude-code", "Monitor", { command: "rm a.ts" }, "Bash", "delete"],
  ["claude-code", "PowerShell", { command: "rm a.ts" }, "shell.bash", "delete"],
  ["claude-code", "NotebookEdit", { notebook_path: "a.ts" }, "Edit", "write"],
  ["claude-code", "Grep", { pattern: "x", path: "a.ts" }, "Grep", "read"],
  ["codex", "apply_patch", { command: patch("Update File") }, "Edit", "write"],
  ["codex", "apply_patch", { command: patch("Add File") }, "Write", "write"],
  ["codex", "apply_patch", { command: patch("Delete File") }, "filesystem.delete", "delete"],
  ["gemini", "run_shell_command", { command: "cat ../a.ts", dir_path: "api" }, "Bash", "read"],
  ["gemini", "read_file", { file_path: "a.ts" }, "Read", "read"],
  ["gemini", "read_many_files", { include: ["a.ts"] }, "Read", "read"],
  ["gemini", "replace", { file_path: "a.ts" }, "Edit", "write"],
  ["gemini", "grep_search", { pattern: "x", dir_path: "a.ts" }, "Grep", "read"],
  ["copilot", "view", { path: "a.ts" }, "Read", "read"],
  ["copilot", "create", { path: "a.ts", file_text: "" }, "Write", "write"],
  ["copilot", "write_bash", { input: "rm a.ts" }, "Bash", "delete"],
  ["cursor", "Write", { file_path: "a.ts" }, "Edit", "write"],
  ["cursor", "Delete", { file_path: "a.ts" }, "filesystem.delete", "delete"],
  ["opencode", "read", { filePath: "a.ts", path: "ignored.ts" }, "Read", "read"],
  ["opencode", "apply_patch", { patchText: patch("Update File") }, "Edit", "write"],
])("%s's %s with %j meets a hook on %s, and is known to %s the file", (id, name, args, pattern, access) => {
  const call = translate(id, name, args);
  // As the engine finds it again from the log.
  const tool = outsideTool(call.tool.id, findAgent(id), call.params);
  expect([matchesTool([pattern], tool), matchesTool([name], tool)]).toEqual([true, true]);
  const { paths } = meaningOf({ ...call, tool }, { cwd: "/shop" });
  expect(paths).toContainEqual(expect.objectContaining({ access, path: "/shop/a.ts" }));
});

test("a patch is not read as a command, and one that only updates is not a write", () => {
  const call = translate("codex", "apply_patch", { command: `${patch("Update File")}\nrm -rf /` });
  expect(meaningOf(call).commands).toEqual([]);
  expect(matchesTool(["Write|Bash"], call.tool)).toBe(false);
  expect(call.params.path).toBe("a.ts");
});

test("a permission on the shell covers every tool that runs a command", () => {
  expect(covers({ module: "shell", actions: ["bash"] }, outsideTool("Monitor"))).toBe(true);
  expect(covers({ module: "claude_code", actions: ["Monitor"] }, outsideTool("Monitor"))).toBe(true);
  expect(covers({ module: "shell", actions: [] }, outsideTool("Read"))).toBe(false);
});

test.each([
  ["codex", "mcp__bug_tracker__close_issue"],
  ["gemini", "mcp_bug_tracker_close_issue"],
  ["copilot", "bug_tracker-close_issue"],
  ["cursor", "MCP:close_issue"],
  ["opencode", "bug_tracker_close_issue"],
])("%s's %s is the MCP server's tool", (id, name) => {
  const { tool } = translate(id, name, {});
  const patterns = ["mcp_bug_tracker.close_issue", "Bash|mcp__bug_tracker__close_issue", name, "mcp_bug_tracker.open"];
  expect(patterns.map((pattern) => matchesTool([pattern], tool))).toEqual([true, true, true, false]);
  expect(covers({ module: "mcp_bug_tracker", actions: ["close_issue"] }, tool)).toBe(true);
  expect(covers({ module: "mcp_billing", actions: [] }, tool)).toBe(false);
});

test("a rewrite goes back under the agent's own names", () => {
  const call = { tool: "edit", callId: "", args: { filePath: "a.ts", oldString: "a", newString: "b" } };
  const { params } = translateCall(findAgent("opencode"), call);
  expect(params).toEqual({ path: "a.ts", old_string: "a", new_string: "b" });
  expect(translateBack(findAgent("opencode"), call, { ...params, path: "b.ts", replace_all: true })).toEqual({
    ...call.args,
    filePath: "b.ts",
    replaceAll: true,
  });
});

test("an event gives its machine's facts, and a local client's come first", () => {
  const factsOf = (id, more = {}) => eventOf(findAgent(id), { ...agentForms[id].call("ls"), ...more }).facts;
  const cwd = "/home/dev/shop";
  for (const id of ["claude-code", "codex", "gemini"]) expect(factsOf(id)).toEqual({ cwd, home: "/home/dev" });
  expect(factsOf("cursor")).toEqual({ cwd, project: cwd });
  const sluice = { project: "/p", home: "/h", branch: null, links: { "/p/a": "/etc/a" } };
  expect(factsOf("claude-code", { sluice })).toEqual({ cwd, ...sluice });
  expect(factsOf("copilot", { sluice: { home: 7, links: [] } })).toEqual({ cwd });
});

test("Copilot CLI's events under Claude Code's names are still its own", () => {
  const tool_input = { path: "a.ts", file_text: "hi" };
  const body = { hook_event_name: "PreToolUse", session_id: "1", timestamp: "2026", tool_name: "Write", tool_input };
  const sender = senderOf(body, findAgent("claude-code"));
  expect(translateCall(sender, eventOf(sender, body)).params).toEqual({ path: "a.ts", content: "hi" });
});

test.each(agents)("$name's hooks can be added to a new file and taken out again", (agent) => {
  const command = `"/opt/sluice/bin/sluice.js" hook guard --agent ${agent.id}`;
  const added = addHooks(agent, "", { appId: "guard", command });
  expect(added).toContain(JSON.stringify(command).slice(0, -1));
  expect(removeHooks(agent, added, "other")).toBe(added);
  expect(removeHooks(agent, added, "guard")).not.toContain("sluice");
});

test.each([
  ["tool_start", { type: "gate" }, []],
  ["tool_start", { type: "ask" }, [/^Codex, Cursor and opencode can't ask/]],
  ["tool_start", { type: "transform_params", set: { timeout: 5 } }, [/^Codex can't take this rewrite of Bash/]],
  ["tool_end", { type: "transform_result", redact: ["key"] }, [/^Cursor can replace only/]],
  ["stop", { type: "gate" }, [/^opencode can't be sent back/]],
])("the agents that don't support a hook on %s with %j are named", (on, action, limits) => {
  const hook = hookSchema.parse({ id: "a", on, condition: { type: "tool_name", match: ["Bash"] }, action });
  expect(limitsOnHook(hook)).toEqual(limits.map((limit) => expect.stringMatching(limit)));
});

import { expect, test } from "vitest";
import { stringify } from "yaml";
import { readApp } from "@/lib/core/spec/read-app";

const onTool = (match) => ({ type: "tool_name", match });
const agents = [{ id: "main", brain: { provider: "demo" } }];

function warningsOf(message, { condition = onTool("shell.bash"), hooks = [], modules, ...more } = {}) {
  const hook = { on: "tool_end", condition, action: { type: "log", message } };
  const tools = { modules: { shell: {}, workspace: {}, http: {}, ...modules } };
  const file = { app: { app_id: "a", name: "A" }, agents, tools, runtime: { hooks: [hook, ...hooks] }, ...more };
  const { app, diagnostics } = readApp(stringify(file));
  expect(app).not.toBeNull();
  return diagnostics.map(({ message }) => message);
}

test.each([
  ["{{tool.params.comand}}", "`shell.bash` has no parameter `comand`. Did you mean `command`?"],
  ["{{tool.result.stdot}}", "`shell.bash` has no result field `stdot`. Did you mean `stdout`?"],
  ["{{tool.result.data.exitCode}}", "Did you mean `exit_code`?"],
  ["{{tool.result.sucess}}", "Did you mean `success`?"],
  ["{{tool.result.stdot ?? 'none'}}", "Did you mean `stdout`?"],
  ["{{tool.params.colour}}", "Use `command`, "],
  ["{{tool.result.stdout}", "isn't closed, so it stays as text. Write `{{tool.result.stdout}}`."],
  ["Ran {{ tool.params.command and got {{tool.result.stdout}}", "Write `{{tool.params.command}}`."],
  ["{{tool.result.stdot}", "Did you mean `stdout`?"],
  ["{tool.name}}", "needs two braces on each side"],
])("%s gets a warning", (message, words) => expect(warningsOf(message)).toEqual([expect.stringContaining(words)]));

test.each([
  "{{tool.params.timeout_seconds}} {{tool.result.data.stdout}} {{tool.result.metadata.any}} {{tool.result}}",
  "{{tool.params.path ?? tool.params.command}}",
  '{"a": {"b": "{{tool.name}}"}} {{\'{{\'}}tool.name}} {error.message}',
])("%s gets none", (message) => expect(warningsOf(message)).toEqual([]));

test("a field counts if any of the hook's tools has it, or a hook sets it", () => {
  expect(warningsOf("{{tool.params.url}}", { condition: onTool("Bash|http.get") })).toEqual([]);
  const sets = { on: "tool_end", action: { type: "transform_result", set: { checked: true } } };
  expect(warningsOf("{{tool.result.checked}}", { hooks: [sets] })).toEqual([]);
});

test("fields that can't be known get no warning", () => {
  const modules = { mcp: { config: { servers: { git: { command: "git-mcp" } } } } };
  expect(warningsOf("{{tool.params.paths}}", { condition: { type: "always" }, modules })).toEqual([]);
  expect(warningsOf("{{tool.result.interrupted}}", { agents: undefined })).toEqual([]);
  expect(warningsOf("{{tool.params.comand}}", { agents: undefined })).toHaveLength(1);
  expect(warningsOf("{{tool.params.comand}}", { condition: onTool("Bash"), modules })).toHaveLength(1);
});

test.each([
  { type: "param_matches", param: "comand", pattern: "x" },
  { type: "result_matches", path: "stdot", pattern: "x" },
  { type: "expression", expr: "tool.result.exit_cod == 0" },
])("a misspelt field in $type gets a warning", (inner) => {
  const condition = { type: "all_of", conditions: [onTool("Bash"), inner] };
  expect(warningsOf("done", { condition })).toEqual([expect.stringContaining("Did you mean")]);
});

import { expect, test } from "vitest";
import { withTurnCall } from "@/lib/core/events/turn-calls";
import { testNotCalled } from "./not-called";

const edit = ["filesystem.edit", {}];
const bash = (command) => ["shell.bash", { command }];
const afterEdits = { commands: ["npm test"], after: ["Edit"] };

test.each([
  [afterEdits, [edit], true],
  [afterEdits, [edit, bash("cd web && npm t"), bash("ls")], false],
  [afterEdits, [edit, bash("npm test"), edit], true],
  [afterEdits, [edit, bash("echo npm test")], true],
  [afterEdits, [bash("ls")], false],
  [{ tools: ["lsp.*"] }, [], true],
  [{ tools: ["lsp.*"] }, [["lsp.diagnostics", {}], edit], false],
])("not_called %j after %j is %s", (condition, calls, holds) => {
  const turnCalls = calls.reduce((list, [tool, params]) => withTurnCall(list, tool, params), []);
  expect(testNotCalled(condition, { tools: [], turnCalls }).holds).toBe(holds);
});

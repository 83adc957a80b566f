import { parse } from "jsonc-parser";
import { expect, test } from "vitest";
import { claudeCode } from "./claude-code/adapter";
import { addHooks, removeHooks } from "./settings-file";

const hook = { appId: "guard", command: "sluice hook guard --local" };
const lint = { type: "command", command: "npm run lint" };

test.each([
  ["comments", '{\n  // Mine\n  "model": "large"\n}\n'],
  ["tabs, CRLF and a BOM", '\uFEFF{\r\n\t"model": "large"\r\n}\r\n'],
  ["hooks of its own", `${JSON.stringify({ hooks: { Stop: [{ hooks: [lint] }] } }, null, 4)}\n`],
])("adding hooks to a file with %s and removing them gives the file back", (_, text) => {
  const added = addHooks(claudeCode, text, hook);
  expect(parse(added.trim()).hooks.PreToolUse).toEqual([
    { hooks: [{ type: "command", command: "sluice hook guard --local || exit 2" }] },
  ]);
  expect(addHooks(claudeCode, added, hook)).toBe(added);
  expect(removeHooks(claudeCode, added)).toBe(text);
});

test("only the app's own handlers are removed, also from a group that has others", () => {
  const http = (app) => ({ type: "http", url: `http://localhost:3000/api/v1/apps/${app}/claude-code` });
  const text = JSON.stringify({ hooks: { Stop: [{ matcher: "*", hooks: [lint, http("guard"), http("guard-2")] }] } });
  expect(JSON.parse(removeHooks(claudeCode, text, "guard"))).toEqual({
    hooks: { Stop: [{ matcher: "*", hooks: [lint, http("guard-2")] }] },
  });
});

test("a file that can't be read is refused with its line", () => {
  expect(() => addHooks(claudeCode, '{\n"a": 1\n"b": 2}', hook)).toThrow("Fix line 3");
});

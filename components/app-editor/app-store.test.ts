import { expect, test } from "vitest";
import { createAppStore } from "./app-store";
import { completeApp } from "./complete";

const file = `app: {app_id: desk, name: Desk}
agents: [{id: main, brain: {provider: demo}}]
tools: {modules: {shell: {}, workspace: {}}}
runtime:
  hooks:
    - id: audit
      on: tool_end
      condition:
        type: tool_name
        match: Bash
      action:
        type: pipe
        to: workspace.write
        map:
          path: audit.log
          content: note
`;
const open = () => createAppStore("desk", { version: 1, text: file }).getState;
const rename = { type: "set", path: ["app", "name"], value: "Front desk" };

test("typing and edits share one history, and a burst of typing is one step", () => {
  const state = open();
  state().write(`${file}#`, "typing");
  state().write(`${file}# hi`, "typing");
  state().edit([rename]);
  state().undo();
  expect([state().text, state().app.app.name]).toEqual([`${file}# hi`, "Desk"]);
  state().undo();
  expect(state().text).toBe(file);
  state().redo();
  state().redo();
  expect(state().app.app.name).toBe("Front desk");
});

/** The editor after it renamed the app and saved that as version 2. */
function savedRename() {
  const state = open();
  state().edit([rename]);
  state().rebase({ version: 2, text: state().text });
  return state;
}

test.each([
  ["a line far away", "audit.log", "theirs.log"],
  ["the next line", "id: main", "id: theirs"],
])("undo and redo keep a newer version's change to %s", (_, old, theirs) => {
  const state = savedRename();
  const newer = { version: 3, text: state().text.replace(old, theirs) };
  state().rebase(newer, newer.text);
  state().undo();
  expect(state()).toMatchObject({ text: file.replace(old, theirs), base: newer, history: { past: [] } });
  state().redo();
  expect(state().text).toBe(newer.text);
});

test("a change that a newer version has changed again is not undone", () => {
  const state = savedRename();
  const newer = { version: 3, text: state().text.replace("Front desk", "Lobby") };
  state().rebase(newer, newer.text);
  state().undo();
  expect(state().text).toBe(newer.text);
});

test("undoing a switch to their version brings back the old base, so that saving asks again", () => {
  const state = open();
  state().edit([rename]);
  const mine = state().text;
  const theirs = { version: 2, text: file.replace("Desk", "Lobby") };
  state().discardFor(theirs);
  state().undo();
  expect(state()).toMatchObject({ text: mine, base: { version: 1 } });
  state().redo();
  expect(state()).toMatchObject({ text: theirs.text, base: theirs });
});

test("an invalid text keeps the last good app and takes no edits", () => {
  const state = open();
  const { app } = state();
  state().write(file.replace("tool_end", "tool_edn"));
  expect(state().edit([rename])).toBe(false);
  expect(state()).toMatchObject({
    valid: false,
    text: expect.stringContaining("name: Desk"),
    diagnostics: [{ line: 7 }],
  });
  expect(state().app).toBe(app);
});

test("a hook that only moved is the same object", () => {
  const state = open();
  const [audit] = state().app.runtime.hooks;
  state().edit([
    {
      type: "insert",
      path: ["runtime", "hooks"],
      index: 0,
      value: { id: "first", action: { type: "log", message: "x" } },
    },
  ]);
  expect(state().app.runtime.hooks[1]).toBe(audit);
});

function offered(old, typed) {
  const text = file.replace(old, typed);
  const completions = completeApp(open()(), text.replace("^", ""), text.indexOf("^"));
  return completions?.items.map(({ label }) => label) ?? [];
}

test.each([
  ["to: workspace.write", "to: ^", "workspace.write"],
  ["match: Bash", "match: [Write, sh^", "shell.bash"],
  ["content: note", 'content: "Ran {{tool.^}}"', "tool.params.command"],
  ["content: note", "content: {{tool.re^", "tool.result.stdout"],
])("in place of `%s`, `%s` offers %s", (old, typed, label) => {
  expect(offered(old, typed)).toContain(label);
});

test("paths are those of the matched tool, and plain text is offered nothing", () => {
  expect(offered("content: note", 'content: "{{^"')).not.toContain("tool.params.path");
  expect(offered("content: note", "content: no^")).toEqual([]);
});

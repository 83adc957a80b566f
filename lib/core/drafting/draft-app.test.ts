import { describe, expect, test } from "vitest";
import { allToolsOf } from "@/lib/core/catalog/mcp-tools";
import { runTest } from "@/lib/core/simulation/run-test";
import { applyEdits } from "@/lib/core/spec/edit/apply-edits";
import { readApp } from "@/lib/core/spec/read-app";
import { draftApp } from "./draft-app";
import { editsToWatch } from "./watch-mode";

const text = `app: { app_id: shop, name: Shop }
# No agents: it guards outside ones.
runtime:
  hooks:
    - id: guard
      on: tool_start
      condition: { type: command_matches, match: npm } # every npm command
      action: { type: gate, reason: No. }
`;
const packText = (required) => `pack: { name: house, required: ${required} }
hooks:
  - { id: git, on: tool_start, condition: { type: command_matches, match: git }, action: { type: gate, reason: No. } }
`;
const sourceWith = (required = false) => ({ text, packs: { texts: [{ name: "house", yaml: packText(required) }] } });
const expecting = (command, outcome) => ({ name: command, tool: "Bash", params: { command }, expect: { outcome } });
const blockRm = {
  id: "guard",
  on: "tool_start",
  condition: { type: "command_matches", match: "rm" },
  action: { type: "gate", reason: "No." },
};

describe("draftApp", () => {
  test("adds a hook under a free id, with its test, and leaves the other lines alone", () => {
    const draft = draftApp({ text }, [{ type: "add_hook", hook: blockRm }], () => [expecting("rm a", "refused")]);
    expect(draft).toMatchObject({ ids: ["guard-2"], problems: [] });
    expect(draft.yaml.startsWith(text)).toBe(true);
  });

  test("adds the module that a new hook calls", () => {
    const hook = { id: "note", on: "turn_end", action: { type: "shell", command: "date" } };
    const { app, problems } = draftApp({ text }, [{ type: "add_hook", hook }]);
    expect(problems).toEqual([]);
    expect(app.tools.modules).toHaveProperty("shell");
  });

  test("reports an invalid hook and a failing test", () => {
    const invalid = draftApp({ text }, [{ type: "add_hook", hook: { ...blockRm, on: "never" } }]);
    expect(invalid).toMatchObject({ app: null, problems: [expect.stringContaining("runtime.hooks[1].on")] });
    expect(draftApp({ text }, [], () => [expecting("ls", "refused")]).problems).toEqual([
      'Test "ls": Expected that it is refused, but it goes ahead.',
    ]);
  });

  test("removes a hook with the tests that name it", () => {
    const tests = [{ ...expecting("npm ci"), expect: { refused_by: "guard" } }, expecting("ls", "runs")];
    const { yaml } = draftApp({ text }, [], () => tests);
    const { app } = draftApp({ text: yaml }, [{ type: "remove_hook", hookId: "guard" }]);
    expect([app.runtime.hooks, app.dev.tests.map(({ name }) => name)]).toEqual([[], ["ls"]]);
  });

  test.each([
    ["guard", "npm"],
    ["house/git", "git"],
  ])("an exception to %s leaves out only what it names", (hookId, program) => {
    const when = { type: "param_matches", param: "command", pattern: `^${program} help$` };
    const changes = [
      { type: "add_pack", name: "house" },
      { type: "add_exception", hookId, exception: { commands: [`${program} init`], when } },
    ];
    const tests = [
      expecting(`${program} init`, "runs"),
      expecting(`${program} help`, "runs"),
      expecting(`${program} init && ${program} config`, "refused"),
    ];
    expect(draftApp(sourceWith(), changes, () => tests).problems).toEqual([]);
  });

  test("refuses an exception to a required pack", () => {
    const change = { type: "add_exception", hookId: "house/git", exception: { commands: ["git init"] } };
    expect(() => draftApp(sourceWith(true), [change])).toThrow("is required, so no app can loosen it");
  });
});

test("in watch mode only what the draft adds watches, and its tests still pass", () => {
  const source = sourceWith();
  const changes = [
    { type: "add_hook", hook: blockRm },
    { type: "add_pack", name: "house" },
  ];
  const draft = draftApp(source, changes, () => [expecting("rm a", "refused"), expecting("git init", "refused")]);
  const { app } = readApp(applyEdits(draft.yaml, editsToWatch(readApp(text, source).app, draft.app)), source);
  expect([...app.runtime.hooks, ...app.packs].map(({ mode }) => mode)).toEqual(["enforce", "watch", "watch"]);
  expect(app.dev.tests.map((each) => runTest(app, allToolsOf(app), each))).toEqual([[], []]);
});

test("a draft that also loosens a hook can't be put in watch mode", () => {
  const changes = [
    { type: "add_exception", hookId: "guard", exception: { commands: ["npm ci"] } },
    { type: "add_hook", hook: blockRm },
  ];
  expect(editsToWatch(readApp(text).app, draftApp({ text }, changes).app)).toEqual([]);
});

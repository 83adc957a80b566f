import { expect, test } from "vitest";
import { allToolsOf } from "@/lib/core/catalog/mcp-tools";
import { runTest } from "@/lib/core/simulation/run-test";
import { applyEdits } from "@/lib/core/spec/edit/apply-edits";
import { readPack } from "@/lib/core/spec/pack/read-pack";
import { readApp } from "@/lib/core/spec/read-app";
import { addPack, moveIntoPack, removePack, switchPackHook } from "./pack-gestures";
import { pathOfHook, placedPacks } from "./placed-packs";

const text = `app: { app_id: desk, name: Desk }
agents: [{ id: main, brain: { provider: demo } }]
tools: { modules: { shell: {} } }
runtime:
  hooks:
    - id: guard
      on: tool_start
      condition: { type: command_matches, match: "{{banned}}" }
      action: { type: gate, reason: "Not in {{app.name}}." }
    - { id: stays, action: { type: log, message: Done } }
    - { on: turn_start, action: { type: log, message: Begun } }
dev:
  variables: { banned: git gc }
  tests:
    - { name: gc, tool: shell.bash, params: { command: git gc }, expect: { refused_by: guard } }
`;
const read = (appText, yaml) => readApp(appText, { packs: { texts: yaml ? [{ name: "rules", yaml }] : [] } });
const { app } = read(text);
const move = (ids) => moveIntoPack({ text, app }, ids, { name: "rules", description: "" });

test("hooks that move into a pack act as before, and the app's tests follow them", () => {
  const { appText, packText } = move(["guard", "turn_start_log"]);
  const { app: after, diagnostics } = read(appText, packText);
  expect(diagnostics).toEqual([]);
  expect(packText).toContain("Not in {{app.name}}.");
  expect(after.runtime.hooks.map(({ id }) => id)).toEqual(["stays"]);
  expect(after.packs[0].hooks.map(({ id }) => id)).toEqual(["rules/guard", "rules/turn_start_log"]);
  expect(after.dev.tests[0].expect.refused_by).toBe("rules/guard");
  expect(runTest(after, allToolsOf(after), after.dev.tests[0])).toEqual([]);
});

test("a pack's hook is switched off and on, and the pack removed", () => {
  const { appText, packText } = move(["guard", "stays", "turn_start_log"]);
  let current = appText;
  const now = () => read(current, packText).app;
  const switched = (id) => {
    current = applyEdits(current, switchPackHook(placedPacks(now())[0], `rules/${id}`));
    return now().packs[0].hooks.map(({ enabled }) => enabled);
  };
  expect(pathOfHook(now(), "rules/stays")).toEqual(["runtime", "packs", 0]);
  expect(switched("guard")).toEqual([false, true, true]);
  expect(switched("stays")).toEqual([false, false, true]);
  expect(switched("guard")).toEqual([true, false, true]);
  expect(switched("stays")).toEqual([true, true, true]);
  expect(applyEdits(current, removePack(now(), placedPacks(now())[0]).edits)).not.toContain("packs");
});

test("adding a pack gives a value to each parameter that has no default", () => {
  const yaml = "pack: { name: rules, params: { team: { description: Whose. }, level: 1 } }";
  const added = applyEdits(text, addPack(app, readPack(yaml).pack).edits);
  expect(read(added, yaml).app.runtime.packs[0].with).toEqual({ team: "team" });
});

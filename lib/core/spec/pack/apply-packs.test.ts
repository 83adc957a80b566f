import { expect, test } from "vitest";
import { stringify } from "yaml";
import { allToolsOf } from "@/lib/core/catalog/mcp-tools";
import { dryRun } from "@/lib/core/simulation/dry-run";
import { runTest } from "@/lib/core/simulation/run-test";
import { applyEdits } from "@/lib/core/spec/edit/apply-edits";
import { sampleSchema } from "@/lib/core/spec/hook-tests";
import { readApp } from "@/lib/core/spec/read-app";
import { packDialect } from "./pack-dialect";
import { readPack } from "./read-pack";

const rules = `pack:
  name: rules
  params:
    branch: { default: main }
    more: [git gc]
hooks:
  - id: push
    on: tool_start
    condition: { type: command_matches, match: ["git push origin {{params.branch}}", "{{params.more}}"] }
    action: { type: gate, reason: "Not {{params.branch}} in {{app.id}}." }
tests:
  - { name: push, tool: shell.bash, params: { command: git push origin main }, expect: { refused_by: push } }
  - { name: gc, tool: Bash, params: { command: git gc }, expect: { fired: [rules/push] } }
`;
const required = rules.replace("name: rules", "name: rules\n  required: true");

function read(packs, { pack = rules, hooks = [], ...rest } = {}) {
  const file = {
    app: { app_id: "desk", name: "Desk" },
    runtime: { packs, hooks },
    agents: [{ id: "main", brain: { provider: "demo" } }],
    tools: { modules: { shell: {} } },
    ...rest,
  };
  return readApp(stringify(file), {
    packs: { texts: [{ name: "rules", version: 2, yaml: pack, file: "rules.yaml" }] },
  });
}
const outcome = ({ app }, command) =>
  dryRun(app, allToolsOf(app), sampleSchema.parse({ tool: "shell.bash", params: { command } })).outcome;
const messages = ({ diagnostics }) => diagnostics.map(({ line, column, message }) => `${line}:${column} ${message}`);
const rewrite = (command, priority) => ({
  on: "tool_start",
  priority,
  action: { type: "transform_params", set: { command } },
});

test.each([rules, `\uFEFF${rules.replaceAll("\n", "\r\n")}`])(
  "a pack reads and passes its tests, by either id",
  (text) => {
    const { pack, diagnostics } = readPack(text);
    expect(diagnostics).toEqual([]);
    expect(pack.app.dev.tests.map((each) => runTest(pack.app, allToolsOf(pack.app), each))).toEqual([[], []]);
  },
);

test("an edit by an app's paths lands in the pack's own keys", () => {
  const edited = applyEdits(
    rules,
    [{ type: "set", path: ["runtime", "hooks", 0, "on"], value: "tool_end" }],
    packDialect,
  );
  expect(edited).toBe(rules.replace("on: tool_start", "on: tool_end"));
});

test.each([
  [
    "{{params.more}}",
    "{{params.mroe}}",
    "9:87 `{{params.mroe}}` is none of the pack's parameters. Did you mean `more`?",
  ],
  ["hooks:", "hoks:", "6:1 Unknown key `hoks` here. Did you mean `hooks`?"],
  ["hooks:", "packs: [other]\nhooks:", "6:1 Packs don't nest. List both packs in the app, or copy the hooks here."],
  ["on: tool_start", "on: tool_strat", "8:9 Unknown event `tool_strat`. Did you mean `tool_start`?"],
])("a mistake in a pack has its position: %s as %s", (from, to, message) => {
  expect(messages(readPack(rules.replace(from, to)))).toEqual([message]);
});

test("a pack's hook has the id PACK/HOOK, and reads the app's parameters", () => {
  const refused = { type: "refused", by: "rules/push", reason: "Not main in desk." };
  expect(outcome(read(["rules"]), "git push origin main")).toEqual(refused);
  const changed = read([{ use: "rules", with: { branch: "release", more: ["git prune", "git fsck"] } }]);
  const types = ["git push origin main", "git gc", "git push origin release", "git prune", "git fsck"].map(
    (command) => outcome(changed, command).type,
  );
  expect(types).toEqual(["runs", "runs", "refused", "refused", "refused"]);
});

test.each([{ except: ["push"] }, { except: ["rules/push"] }, { mode: "watch" }])("%j lets the call run", (use) => {
  expect(outcome(read([{ use: "rules", ...use }]), "git gc").type).toBe("runs");
});

test.each([
  [["rulse"], "6:7 There is no pack `rulse`. Did you mean `rules`?"],
  [["rules@7"], "6:7 The pack `rules` has no version 7. Its latest is 2."],
  [["rules", "rules@2"], "7:7 The pack `rules` is listed twice. Keep one."],
  [[{ use: "rules", with: { brnch: "x" } }], "8:9 `rules` has no parameter `brnch`. Did you mean `branch`?"],
  [[{ use: "rules", except: ["psuh"] }], "8:11 `rules` has no hook `psuh`. Did you mean `push`?"],
  [
    [{ use: "rules", with: { branch: ["a"] } }],
    "8:9 `rules` uses `branch` inside a condition's text, so it takes one value.",
  ],
])("a mistake in an app's packs has its position: %j", (packs, message) => {
  const result = read(packs);
  expect([result.app, messages(result)]).toEqual([null, [message]]);
});

test("a mistake that an app brings out in a pack names the pack's file", () => {
  const pack = "pack: { name: rules }\nhooks:\n  - { id: note, action: { type: shell, command: date } }";
  expect(messages(read(["rules"], { pack, tools: {} }))).toEqual([
    "6:7 In rules.yaml:3:33: A `shell` action needs the module. Add `shell: {}` to `tools.modules`.",
  ]);
});

test("a parameter with no default must be set", () => {
  const pack = rules.replace("{ default: main }", "{ description: Which. }");
  expect(messages(read(["rules"], { pack }))).toEqual(["6:7 `rules` needs a value for `branch`. Set it under `with`."]);
});

test.each([{ use: "rules@2" }, { with: { more: [] } }, { except: ["push"] }, { mode: "watch" }])(
  "a required pack refuses %j",
  (use) => {
    const result = read([{ use: "rules", ...use }], { pack: required });
    expect([result.app, messages(result)]).toEqual([null, [expect.stringContaining("`rules` is required")]]);
  },
);

test.each([-1000, 100, 1000])(
  "a required pack judges the arguments that a rewrite of priority %i leaves",
  (priority) => {
    expect(outcome(read([], { pack: required, hooks: [rewrite("git gc", priority)] }), "ls").by).toBe("rules/push");
    expect(outcome(read([], { pack: required, hooks: [rewrite("ls", priority)] }), "git gc").type).toBe("runs");
  },
);

test("no app can undo a required pack's rewrite, or take one of its ids", () => {
  const pack = stringify({ pack: { name: "rules", required: true }, hooks: [{ id: "safe", ...rewrite("true", 1) }] });
  expect(outcome(read([], { pack, hooks: [rewrite("ls", 500)] }), "pwd").params).toEqual({ command: "true" });
  expect(read([], { pack, hooks: [{ id: "rules/safe", ...rewrite("ls") }] }).app).toBeNull();
});

test("a pack turns on redaction, which an app can limit unless the pack is required", () => {
  const redaction = (pack, packs, redact_secrets) =>
    read(packs, { pack: `${pack}security: { redact_secrets: true }`, security: { redact_secrets } }).app.security
      .redact_secrets;
  const own = { patterns: ["mine"], except: ["."] };
  expect(redaction(rules, ["rules"])).toEqual({ enabled: true, patterns: [], except: [] });
  expect(redaction(rules, [{ use: "rules", mode: "watch" }])).toBeUndefined();
  expect(redaction(rules, ["rules"], false).enabled).toBe(false);
  expect(redaction(rules, ["rules"], own)).toEqual({ enabled: true, ...own });
  expect(redaction(required, [], false).enabled).toBe(true);
  expect(redaction(required, [], own)).toEqual({ enabled: true, patterns: ["mine"], except: [] });
});

test("a rewrite can't hide a command from a required guard in a value that is filled in later", () => {
  const hooks = [rewrite("{{env.UNSET ?? 'git gc'}}")];
  expect(outcome(read([], { pack: required, hooks }), "ls")).toMatchObject({ type: "refused", by: "rules/push" });
  expect(outcome(read(["rules"], { hooks }), "ls").type).toBe("runs");
  const elsewhere = [{ on: "tool_start", action: { type: "transform_params", set: { description: "{{env.WHO}}" } } }];
  expect(outcome(read([], { pack: required, hooks: elsewhere }), "ls").type).toBe("runs");
});

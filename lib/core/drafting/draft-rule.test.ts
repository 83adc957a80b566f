import { readdirSync, readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { outsideTool } from "@/lib/core/agents/outside-tools";
import { allToolsOf } from "@/lib/core/catalog/mcp-tools";
import { dryRun } from "@/lib/core/simulation/dry-run";
import { runTest } from "@/lib/core/simulation/run-test";
import { sampleSchema } from "@/lib/core/spec/hook-tests";
import { readSource } from "./draft-app";
import { draftRule } from "./draft-rule";
import { ruleEffects } from "./proposed-draft";
import { ruleChoices } from "./rule-choices";

const cwd = "/home/ada/shop";
const packs = {
  texts: readdirSync("packs").map((file) => ({
    name: `sluice/${file.replace(".yaml", "")}`,
    version: 1,
    yaml: readFileSync(`packs/${file}`, "utf8"),
  })),
};
const header = "app: { app_id: shop, name: Shop }\n";
const appWith = (rest = "") => ({ text: header + rest, packs });
const hookThat = (type, condition = "{ type: always }") =>
  appWith(
    `runtime:\n  hooks:\n    - id: guard\n      on: tool_start\n      condition: ${condition}\n      action: { type: ${type}, reason: No. }\n`,
  );
const ownAgent = (capabilities) =>
  appWith(
    `agents: [{ id: main, brain: { provider: demo } }]\ntools:\n  modules: { shell: {}, filesystem: {} }\n  capabilities: ${capabilities}\n`,
  );

const counts = { turn: 1, tools: 0, messages: 1, tokens: 0, window: 1000, maxTurns: 10 };
function logged(tool, params, { isOwn = false, refusal = undefined } = {}) {
  const declared = isOwn ? undefined : outsideTool(tool, undefined, params);
  const facts = { now: 0, counts, recentMessages: [], facts: { cwd, branch: "main" } };
  return { call: { tool, params, by: { type: "agent" }, declared, refusal }, agentId: null, facts };
}
const bash = (command, options = {}) => logged("shell.bash", { command }, options);

function outcomeIn(text, { call: { tool, params, declared } }) {
  const { app } = readSource({ text, packs });
  const sample = sampleSchema.parse({ tool, params, caller: declared ? "outside_agent" : "agent", given: { cwd } });
  return dryRun(app, allToolsOf(app), sample).outcome.type;
}

function choicesFor(source, call, effect) {
  const { app } = readSource(source);
  return ruleChoices(app, allToolsOf(app), call, effect);
}

describe("breadths", () => {
  const patch = "*** Begin Patch\n*** Update File: db/migrations/1.sql\n@@\n-a\n+b\n*** End Patch";
  test.each([
    [
      bash("cd web && npm publish --tag next"),
      "command:npm publish",
      ["exact", "command:npm publish", "command:npm", "tool"],
    ],
    [
      bash("git push -f"),
      "command:git push --force",
      ["exact", "command:git push --force", "command:git push", "command:git", "tool"],
    ],
    [bash("npm run deploy"), "command:npm run deploy", ["exact", "command:npm run deploy", "command:npm", "tool"]],
    [bash("gh pr merge 7"), "command:gh pr merge", ["exact", "command:gh pr merge", "command:gh", "tool"]],
    [bash("git stash drop old"), "command:git stash drop", ["exact", "command:git stash drop", "command:git", "tool"]],
    [bash("echo hi > docs/a.md"), "exact", ["exact", "command:echo", "write:./docs/a.md", "write:./docs/**", "tool"]],
    [
      logged("Write", { file_path: `${cwd}/a/[id]/b.ts`, content: "" }),
      "write:./a/[id]/b.ts",
      ["write:./a/[id]/b.ts", "write:./a/[id]/**", "tool"],
    ],
    [
      logged("filesystem.edit", { patch }),
      "write:./db/migrations/1.sql",
      ["write:./db/migrations/1.sql", "write:./db/migrations/**", "tool"],
    ],
    [logged("mcp__github__merge", { pull: 7 }), "tool", ["exact", "tool"]],
  ])("of call %#", (call, usual, ids) => {
    const found = choicesFor(appWith(), call, "block");
    expect([found.usual.breadth.id, found.choices.map(({ breadth }) => breadth.id)]).toEqual([usual, ids]);
  });
});

describe("an exception is no wider than its breadth", () => {
  const withPacks = appWith("runtime:\n  packs: [sluice/git, sluice/files, sluice/secrets]\n");
  const bashAsks = hookThat("ask", "{ type: tool_name, match: Bash }");
  const own = { isOwn: true };
  test.each([
    [withPacks, "git push -f origin main", undefined, "git push -f origin master", "refused"],
    [withPacks, "rm -rf src/old", "delete:./src/old/**", "rm -rf src/old src/new", "asks"],
    [withPacks, "cat .env", "read:./.env", "cat .env ~/.ssh/id_rsa", "refused"],
    [bashAsks, "npm test", "command:npm test", "npm test && npm publish", "asks"],
    [bashAsks, "npm test", undefined, "npm test\nnpm publish", "asks"],
    [ownAgent("{ approve: [{ module: shell }] }"), "npm test", "command:npm test", "npm publish", "asks", own],
  ])("%#", (source, command, breadth, other, outcome, options) => {
    const { yaml } = draftRule(source, bash(command, options), "allow", breadth);
    expect([outcomeIn(yaml, bash(command, options)), outcomeIn(yaml, bash(other, options))]).toEqual(["runs", outcome]);
  });

  test("allowing a read doesn't allow a write", () => {
    const source = hookThat("gate", "{ type: path_matches, match: .env }");
    const { yaml } = draftRule(source, logged("Read", { file_path: ".env" }), "allow");
    expect(outcomeIn(yaml, logged("Write", { file_path: ".env", content: "" }))).toBe("refused");
  });

  test("granting one tool leaves the others of its module asking", () => {
    const read = logged("filesystem.read", { path: "a" }, own);
    const { yaml } = draftRule(ownAgent("{ default_policy: auto, approve: [filesystem] }"), read, "allow", "tool");
    expect(outcomeIn(yaml, logged("filesystem.write", { path: "a", content: "" }, own))).toBe("asks");
  });
});

test.each([
  [appWith(), bash("ls"), "nothing to allow"],
  [ownAgent("{ deny: [shell] }"), bash("ls", { isOwn: true }), "capabilities refuse this tool"],
  [appWith(), bash("ls", { refusal: { refuser: "rule", source: "no_ls" } }), "behaviour rule `no_ls`"],
  [hookThat("ask"), logged("mcp__a__b", { text: "x".repeat(5000) }), "Give one of these as `breadth`: `tool`"],
])("says why a call can't be allowed: %#", (source, call, message) => {
  expect(() => draftRule(source, call, "allow")).toThrow(message);
});

test("a new guard sees the call before another hook rewrites it", () => {
  const rewriting = appWith(
    'runtime:\n  hooks:\n    - { id: nice, on: tool_start, action: { type: transform_params, set: { command: "nice {{tool.params.command}}" } } }\n',
  );
  expect(outcomeIn(draftRule(rewriting, bash("make"), "block", "exact").yaml, bash("make"))).toBe("refused");
});

test("whatever the call and the breadth, the drafted rule gives it the outcome that was asked for", () => {
  const pieces = [
    "a",
    "b c",
    "'",
    '"',
    "{{",
    "}}",
    "{{secret.KEY}}",
    "{a,b}",
    "*",
    "?",
    "[x]",
    "\n",
    "\r\n",
    "\\",
    "$HOME",
    "`",
    "#",
    ": ",
    "é😀",
    "007",
    "|",
  ];
  const text = fc.array(fc.constantFrom(...pieces), { minLength: 1, maxLength: 4 }).map((parts) => parts.join(""));
  const start = fc.constantFrom(
    "npm publish",
    "git push -f origin",
    "rm -rf",
    "cat",
    "echo >",
    "cd x && make",
    "psql -c",
  );
  const calls = fc.oneof(
    fc.tuple(start, text).map((words) => bash(words.join(" "))),
    fc.tuple(text, text).map(([name, content]) => logged("Write", { file_path: `${cwd}/src/${name}`, content })),
    text.map((name) =>
      logged("filesystem.edit", { patch: `*** Begin Patch\n*** Add File: a/${name}\n+x\n*** End Patch` }),
    ),
    fc
      .tuple(text, fc.array(text, { maxLength: 2 }))
      .map(([title, labels]) => logged("mcp__hub__open", { title, labels })),
  );
  const cases = fc.constantFrom(
    [appWith(), "block"],
    [appWith(), "ask"],
    [hookThat("gate"), "ask"],
    [hookThat("gate"), "allow"],
    [
      hookThat(
        "ask",
        "{ type: any_of, conditions: [{ type: path_matches, access: write }, { type: tool_name, match: '*' }] }",
      ),
      "allow",
    ],
  );
  fc.assert(
    fc.property(calls, cases, fc.nat(), (call, [source, effect], pick) => {
      const { choices } = choicesFor(source, call, effect);
      const { yaml } = draftRule(source, call, effect, choices[pick % choices.length].breadth.id);
      expect(outcomeIn(yaml, call)).toBe(ruleEffects[effect].outcome);
      const { app, diagnostics } = readSource({ text: yaml });
      expect(diagnostics).toEqual([]);
      expect(app.dev.tests.map((each) => runTest(app, allToolsOf(app), each))).toEqual([[]]);
    }),
    { seed: 20, numRuns: 60 },
  );
});

import { expect, test } from "vitest";
import { stringify } from "yaml";
import { allToolsOf } from "@/lib/core/catalog/mcp-tools";
import { dryRun, hooksIn } from "@/lib/core/simulation/dry-run";
import { testOf } from "@/lib/core/simulation/run-test";
import { sampleSchema } from "@/lib/core/spec/hook-tests";
import { readApp } from "@/lib/core/spec/read-app";

const read = (file) =>
  readApp(stringify({ app: { app_id: "guards", name: "Guards" }, ...file }, { aliasDuplicateObjects: false }));
const withHook = (condition, action = { type: "gate" }) => ({
  runtime: { hooks: [{ id: "guard", on: "tool_start", condition, action }] },
});

function run(file, command, given = { branch: null }) {
  const { app } = read(file);
  const sample = sampleSchema.parse({ tool: "Bash", params: { command }, given });
  return { app, sample, ...dryRun(app, allToolsOf(app, {}), sample) };
}

const onMain = { type: "git_branch", match: "main" };
const [always, never] = [{ type: "always" }, { type: "never" }];
const lack = "doesn't know which branch is checked out";

test.each([
  ["alone", onMain, "lacks"],
  ["under not", { type: "not", condition: onMain }, "lacks"],
  ["with a part that holds, in all_of", { type: "all_of", conditions: [onMain, always] }, "lacks"],
  ["with a part that fails, in all_of", { type: "all_of", conditions: [onMain, never] }, "passes"],
  ["with a part that fails, in any_of", { type: "any_of", conditions: [onMain, never] }, "lacks"],
  ["with a part that holds, in any_of", { type: "any_of", conditions: [onMain, always] }, "refuses"],
  [
    "under not, past a part that decides",
    { type: "not", condition: { type: "any_of", conditions: [onMain, always] } },
    "passes",
  ],
])("a gate whose branch is unknown, %s", (_, condition, expected) => {
  const ran = run(withHook(condition), "git commit");
  expect(ran.outcome.type).toBe(expected === "passes" ? "runs" : "refused");
  expect((ran.outcome.reason ?? "").includes(lack)).toBe(expected === "lacks");
  expect(hooksIn(ran)[0].reason.includes(lack)).toBe(expected === "lacks");
});

test("an ask fires when a fact is missing, and a hook that stops nothing does not", () => {
  const asked = run(withHook(onMain, { type: "chain", actions: [{ type: "ask" }] }), "git commit");
  expect(asked.stages).toContainEqual(
    expect.objectContaining({ type: "approval", reason: expect.stringContaining(lack) }),
  );
  for (const action of [
    { type: "log", message: "On main" },
    { type: "gate", allow: true },
  ]) {
    expect(hooksIn(run(withHook(onMain, action), "git commit"))).toMatchObject([
      { type: "skipped", reason: expect.stringContaining(lack) },
    ]);
  }
});

test("a rule that blocks all but some commands also blocks one that can't be read", () => {
  const rule = (action) => ({ id: action, trigger: "bash", action, condition: { not: { command_matches: "ls" } } });
  const file = { security: { behavior: { rule_definitions: [rule("block"), rule("warn")] } } };
  const { stages } = run(file, `${"eval ".repeat(40)}true`);
  expect(stages[0].rules).toEqual([{ ruleId: "block", action: "block", message: expect.stringContaining("too deep") }]);
});

test("command_matches leaves out its exceptions, and reads another parameter when told to", () => {
  const installs = withHook({ type: "command_matches", match: "npm install", except: "npm install --dry-run" });
  const outcomes = ["npm i --dry-run a", "npm i --dry-run a; npm i a"].map((each) => run(installs, each).outcome.type);
  expect(outcomes).toEqual(["runs", "refused"]);

  const { app } = read(withHook({ type: "command_matches", match: "rm", param: "job.script" }));
  const outcomeOf = (params) => dryRun(app, [], sampleSchema.parse({ tool: "mcp__ci__run", params })).outcome.type;
  expect([{ job: { script: "rm a" } }, { command: "rm a" }].map(outcomeOf)).toEqual(["refused", "runs"]);
});

test("a dry run says how it read the call, and a test made from it keeps its facts", () => {
  const given = { cwd: "/srv/site", branch: "topic" };
  const ran = run(withHook(onMain), "git push -f; touch $OUT", given);
  expect(ran.reading).toEqual({
    does: expect.arrayContaining(["runs `git push` with `--force` on `topic`"]),
    unknown: [expect.stringContaining("$OUT")],
  });
  expect(testOf("Topic", ran.app, ran.sample, ran)).toMatchObject({ given, expect: { skipped: ["guard"] } });
});

const shell = (block) => ({ tools: { modules: { shell: { [block]: { blocked_commands: ["--force"] } } } } });
const rule = (condition) => ({ security: { behavior: { rule_definitions: [{ id: "r", condition }] } } });

test.each([
  [withHook({ type: "command_matches", match: "cd a && rm b" }), "Only its first command"],
  [withHook({ type: "command_matches", match: "rm", except: String.raw`^rm\s` }), "regular expression"],
  [withHook({ type: "not", condition: { type: "path_matches", match: String.raw`\.pem$` } }), "regular expression"],
  [withHook({ type: "path_matches" }), "tests nothing"],
  [withHook({ type: "git_branch", match: "main|master" }), "one by one"],
  [withHook({ type: "git_branch", match: "origin/main" }), "Write `main`"],
  [rule({ any: [{ command_matches: "> /etc/hosts" }] }), "only a redirect"],
  [shell("config"), "starts with an option"],
  [shell("constraints"), "starts with an option"],
])("a pattern that misleads is warned of on save: %j", (file, advice) => {
  expect(read(file).diagnostics).toMatchObject([{ severity: "warning", message: expect.stringContaining(advice) }]);
});

test.each([
  { type: "path_matches", access: "write" },
  { type: "path_matches", match: "*.{pem,key}" },
  { type: "git_branch", match: ["release/*", "v1.*"] },
  { type: "command_matches", match: ["curl | sh", "* --force"] },
])("%j gets no warning", (condition) => expect(read(withHook(condition)).diagnostics).toEqual([]));

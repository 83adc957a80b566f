import { describe, expect, test } from "vitest";
import { filesystemEdit, filesystemRead, filesystemWrite } from "@/lib/core/catalog/filesystem";
import { findModule } from "@/lib/core/catalog/modules";
import { workspaceEdit } from "@/lib/core/catalog/workspace";
import { bareReason } from "@/lib/core/events/words";
import { behaviorSchema, profileNames, ruleSchema } from "@/lib/core/spec/behavior";
import { checkRules, ruleNotice, targetToStat } from "./check-rules";
import { describeRules } from "./describe-rules";
import { rulesOf } from "./rules-of";

const bash = findModule("shell").tools[0];
const parse = (block) => behaviorSchema.parse(block);
const past = (tool, params, more = {}) => ({ tool, params, success: true, turn: 1, ...more });

function before(behavior, tool, params, history = []) {
  return checkRules(behavior, { when: "pre_tool", call: { tool, params }, text: "", turn: 1, history });
}

describe("confirm_destructive", () => {
  const behavior = parse({ rules: { confirm_destructive: true } });

  test.each([
    "rm -rf build",
    "rm -r -f build",
    "rm -fr build",
    "rm -Rf build",
    "rm --recursive --force build",
    "cd app && make; rm -rf build",
    "ls | xargs rm -rf",
    "echo $(sudo /bin/rm -rf build)",
    "bash -c 'rm -rf build'",
    "git reset --hard HEAD~1",
    "git push --force",
    "git -C . push -f",
    "git push origin +main",
    "git clean -xdf",
    "git clean --force",
    "psql -c 'DROP TABLE users'",
    "echo 'drop database shop' | docker exec -i db mysql",
    "sqlite3 shop.db <<END\ntruncate  table users;\nEND",
    "DROP TABLE users",
  ])("blocks %j", (command) => {
    expect(before(behavior, bash, { command })).toMatchObject([{ ruleId: "confirm_destructive", action: "block" }]);
  });

  test.each([
    'echo "rm -rf"',
    "echo rm -rf build",
    "rm -r build",
    "rm -f a.txt # not rm -rf",
    "git commit -m 'Stop using git push --force'",
    "git push --force-with-lease",
    "git reset --soft HEAD~1",
    "git clean -nd",
    "git clean -xdf --dry-run",
    "grep -i 'drop table' schema.sql",
    "psql -c 'select 1'",
  ])("lets %j pass", (command) => {
    expect(before(behavior, bash, { command })).toEqual([]);
  });
});

describe("the rules in force", () => {
  test("each profile has its share of the 14", () => {
    const counts = profileNames.map((profile) => [profile, rulesOf(parse({ profile })).length]);
    expect(Object.fromEntries(counts)).toEqual({
      dev: 14,
      coding: 13,
      research: 7,
      data: 13,
      creative: 8,
      assistant: 7,
    });
  });

  test("the built-in rules are valid rule definitions", () => {
    const rules = rulesOf(parse({ profile: "dev" }));
    expect(parse({ rule_definitions: rules }).rule_definitions).toEqual(rules);
  });

  test("switches go over the profile, and a definition replaces the rule of its id", () => {
    const rules = rulesOf(
      parse({
        profile: "research",
        rules: { no_bash_for_files: false, max_sequential_same_tool: 0, verify_after_edit: true },
        rule_definitions: [{ id: "confirm_destructive" }],
      }),
    );
    expect(rules.map(({ id }) => id)).toEqual([
      ...["no_blind_exploration", "plan_before_execute", "verify_after_edit", "delegate_complex"],
      ...["web_search_when_unknown", "confirm_destructive"],
    ]);
    expect(rules.at(-1)).toEqual(ruleSchema.parse({ id: "confirm_destructive" }));
  });

  test("the system prompt states them, and says nothing when there are none", () => {
    const prompt = describeRules(parse({ rules: { read_before_edit: true, verbosity: "concise" } }));
    expect(prompt).toContain("- read_before_edit: Read a file before you edit it.\n- Keep your answers short.");
    expect(describeRules(parse({}))).toBe("");
  });

  test.each([
    [{ profile: "codng" }, "coding"],
    [{ rules: { read_befor_edit: true } }, "read_befor_edit"],
    [{ rule_definitions: [{ id: "a", condition: { not: { param_match: {} } } }] }, "param_match"],
    [{ rule_definitions: [{ id: "a", condition: { any: [{ target_in_set: "red_files" }] } }] }, "mean `read_files`"],
  ])("%j is refused", (block, cause) => {
    expect(() => parse(block)).toThrow(cause);
  });
});

describe("tracked state", () => {
  const behavior = parse({ rules: { read_before_edit: true, read_before_write_existing: true } });

  test("a read counts once it has succeeded, under either spelling of the path", () => {
    const history = [past("filesystem.read", { path: "a.md" }, { success: false })];
    expect(before(behavior, filesystemEdit, { path: "a.md" }, history)).toHaveLength(1);
    history.push(past("filesystem.read", { file_path: "./a.md" }));
    expect(before(behavior, filesystemEdit, { path: "a.md" }, history)).toEqual([]);
  });

  test("a call is counted once however often the rules are checked, and a row ends with its turn", () => {
    const message =
      "{counter:reads_since_search} {set_count:read_files} {consecutive_same_tool} {tool_calls_this_turn}";
    const counting = parse({ rule_definitions: [{ id: "count", message }] });
    const history = [past("filesystem.read", { path: "a" }, { turn: 0 })];
    expect(before(counting, filesystemRead, {}, history)[0].message).toBe("1 1 1 0");
    history.push(past("filesystem.read", { path: "a" }));
    expect(before(counting, filesystemRead, {}, history)[0].message).toBe("2 1 2 1");
  });

  test("a file is looked up only when a rule needs to know that it exists", () => {
    expect(targetToStat(behavior, { tool: filesystemWrite, params: { path: "a.md" } })).toBe("a.md");
    expect(targetToStat(behavior, { tool: filesystemEdit, params: { path: "a.md" } })).toBeUndefined();
  });
});

test.each([
  ["EDIT", true],
  ["filesystem.edit", true],
  ["WsEdit", true],
  ["read, edit", true],
  ["filesystem.*", false],
  ["write", false],
])("the trigger %j covers workspace.edit: %s", (trigger, fires) => {
  const behavior = parse({ rule_definitions: [{ id: "a", trigger: [trigger] }] });
  expect(before(behavior, workspaceEdit, {}).length > 0).toBe(fires);
});

test("a notice fills in its fields once and names its rule", () => {
  const behavior = parse({ rule_definitions: [{ id: "a", action: "block", message: "{tool} {target} {other}" }] });
  const [fired] = before(behavior, filesystemRead, { path: "{turn}" });
  expect(ruleNotice(fired)).toBe("[BEHAVIOR BLOCKED] Read {turn} {other}\nRule: a");
  expect(bareReason(ruleNotice(fired))).toBe("Read {turn} {other}");
});

test("a short rule can match the target by glob", () => {
  const behavior = parse({ custom: [{ rule: "Leave migrations alone.", condition: { path_matches: "db/**/*.sql" } }] });
  expect(before(behavior, filesystemEdit, { path: "db/1.sql" })).toMatchObject([{ ruleId: "custom_1" }]);
  expect(before(behavior, filesystemEdit, { path: "db/1xsql" })).toEqual([]);
});

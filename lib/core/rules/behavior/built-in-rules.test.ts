import { expect, test } from "vitest";
import { everyTool } from "@/lib/core/catalog/modules";
import { behaviorSchema } from "@/lib/core/spec/behavior";
import { checkRules } from "./check-rules";

const tools = everyTool;

/** Plays one turn, of texts and calls, and gives the places of the steps at which a rule fired. */
function firings(block, steps) {
  const behavior = behaviorSchema.parse(block);
  const history = [];
  let written = "";
  return steps.flatMap((step, place) => {
    const check = (when, more) => checkRules(behavior, { when, text: written, turn: 1, history, ...more });
    if (typeof step === "string") {
      written += step;
      return check("on_text", { text: step }).map(() => place);
    }
    const { name, params, data = null, targetExists } = step;
    const tool = tools.find(({ shortName }) => shortName === name) ?? { id: name };
    const before = check("pre_tool", { call: { tool, params }, targetExists });
    history.push({ tool: tool.id, params, success: true, turn: 1 });
    const after = check("post_tool", { call: { tool, params, result: { success: true, data } } });
    return [...before, ...after].map(() => place);
  });
}

const read = (path) => ({ name: "Read", params: { path } });
const edit = (path) => ({ name: "Edit", params: { path } });
const write = (path, more = {}) => ({ name: "WsWrite", params: { path }, ...more });
const bash = (command) => ({ name: "Bash", params: { command } });
const grep = { name: "Grep", params: { pattern: "x" } };
const reads = (names) => [...names].map(read);
const linted = (severity) => write("a", { data: { lint: [{ severity }] } });

test.each([
  ["read_before_edit", [edit("a"), read("b"), edit("b")], [0]],
  ["read_before_write_existing", [write("a"), write("b", { targetExists: true })], [1]],
  ["read_before_write_existing", [read("a"), write("a", { targetExists: true })], []],
  ["search_before_read", [...reads("abcda"), grep, read("e")], [3]],
  ["no_bash_for_files", [bash("cat a"), bash("echo cat"), bash("perl -pi -e s/a/b/ c")], [0, 2]],
  ["no_blind_exploration", [bash("ls -la"), bash("ls src"), bash("find . -type f")], [0, 2]],
  ["confirm_destructive", [bash("rm a"), bash("rm -rf a")], [1]],
  ["plan_before_execute", [grep, grep], [0]],
  ["plan_before_execute", ["I'll search first.", grep], []],
  ["max_sequential_same_tool", [...reads("abcdefgh"), grep, read("i")], [7]],
  ["verify_after_edit", [write("a"), edit("a")], [1]],
  ["test_after_changes", [write("a"), edit("a"), bash("ls"), edit("a"), bash("npm test"), edit("a")], [3]],
  ["always_lint_check", [write("a"), linted("warning"), linted("error")], [2]],
  ["delegate_complex", reads("abcdefghi"), [7]],
  ["delegate_large_reads", [...reads("abcde"), grep, read("f")], [4]],
  ["web_search_when_unknown", ["Hi.", "I don’t know.", { name: "web.fetch", params: {} }, "Not sure."], [1]],
])("%s fires at the right steps (%#)", (id, steps, places) => {
  expect(firings({ rules: { [id]: true } }, steps)).toEqual(places);
});

test("a threshold goes over the default", () => {
  expect(firings({ rules: { search_before_read: true, max_blind_reads: 1 } }, reads("ab"))).toEqual([1]);
});

test("a rule can read a flag that the app tracks", () => {
  const block = {
    state_tracking: { flags: { dirty: { set_on: ["edit"], unset_on: ["read"] } } },
    rule_definitions: [{ id: "look_first", trigger: ["bash"], condition: { flag_is: { name: "dirty" } } }],
  };
  expect(firings(block, [bash("ls"), edit("a"), bash("ls"), read("a"), bash("ls")])).toEqual([2]);
});

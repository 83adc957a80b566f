import { expect, test } from "vitest";
import { bash, calls, useSluice } from "@/test/chat";

const sluice = useSluice();
const modules = { shell: {}, filesystem: {}, workspace: {} };

const read = (path) => calls("Read", { path });
const write = (path) => calls("Write", { path, content: "text\n" });
const edit = (path) => calls("Edit", { path, new_string: "more\n", insert_at_line: 1 });
const grep = calls("Grep", { pattern: "text" });
const files = bash("for name in a b c d e f g h i; do echo text > $name; done");
const reads = (names) => [...names].map(read);

/** Runs one turn, and gives the places of the replies after which the model was told of the rule. */
async function noticesOf(ruleId, behavior, replies) {
  const chat = await sluice.chat({ modules, security: { behavior } });
  sluice.model.script(...replies);
  expect(await chat.say()).toMatchObject({ status: "completed" });
  const told = (index) => JSON.stringify(sluice.sent(index)).split(`Rule: ${ruleId}`).length;
  return [...replies.keys()].filter((place) => told(place + 1) > told(place));
}

test.each([
  ["read_before_edit", [files, edit("a"), read("b"), edit("b")], [1]],
  ["read_before_write_existing", [files, write("new"), write("a"), read("b"), write("b")], [2]],
  ["search_before_read", [files, ...reads("abcda"), grep, read("e")], [4]],
  ["no_bash_for_files", [files, bash("cat a"), bash("echo cat")], [1]],
  ["no_blind_exploration", [bash("ls -la"), bash("ls"), bash("find . -type f")], [0, 2]],
  ["confirm_destructive", [bash('echo "rm -rf"'), bash("rm -r -f build")], [1]],
  ["plan_before_execute", [grep, grep], [0]],
  ["plan_before_execute", [{ text: "I'll search first.", ...grep }], []],
  ["max_sequential_same_tool", [files, ...reads("abcdefgh"), grep, read("i")], [8]],
  ["verify_after_edit", [write("a"), edit("a")], [1]],
  ["test_after_changes", [write("a"), edit("a"), edit("a"), bash("make test"), edit("a")], [2]],
  ["always_lint_check", ["{}", "{"].map((content) => calls("WsWrite", { path: "a.json", content })), [1]],
  ["delegate_complex", [files, ...reads("abcdefgh")], [7]],
  ["delegate_large_reads", [files, ...reads("abcde"), grep, read("f")], [5]],
  ["web_search_when_unknown", ["Looking.", "I'm not sure."].map((text) => ({ text, ...grep })), [1]],
])("%s tells the model at the right moments (%#)", async (id, replies, places) => {
  expect(await noticesOf(id, { rules: { [id]: true } }, replies)).toEqual(places);
});

test("a profile's rules are in the system prompt, and a blocked command doesn't run", async () => {
  const chat = await sluice.chat({ modules, security: { behavior: { profile: "assistant" } } });
  sluice.model.script(write("keep/a"), bash("rm -fr keep"), read("keep/a"));

  await chat.say();
  expect(sluice.sent(0)[0]).toMatchObject({ role: "system", content: expect.stringContaining("confirm_destructive") });
  expect(sluice.results()).toMatchObject([
    { success: true },
    { success: false, error: expect.stringContaining("[BEHAVIOR BLOCKED] `rm -fr keep`") },
    { success: true },
  ]);
});

test("a rule of the app's own blocks a push until the tests have run", async () => {
  const rule = {
    id: "test_first",
    trigger: "bash",
    action: "block",
    condition: { command_matches: "git push", counter_gte: { name: "changes_since_test", value: 1 } },
    message: "Untested changes: {counter:changes_since_test}.",
  };
  const replies = [write("a"), bash("git push"), bash("make test"), bash("git push")];

  expect(await noticesOf("test_first", { rule_definitions: [rule] }, replies)).toEqual([1]);
  expect(sluice.results()[1].error).toContain("Untested changes: 1.");
});

test("a short rule tells the model its text", async () => {
  const rule = { id: "sql", rule: "Migrations need a review.", trigger: "write", condition: { path_matches: "*.sql" } };

  expect(await noticesOf("sql", { custom: [rule] }, [write("a.md"), write("db/1.sql")])).toEqual([1]);
  expect(JSON.stringify(sluice.sent())).toContain("[BEHAVIOR WARNING] Migrations need a review.");
});

test("tracked state lasts through later turns and a restart", async () => {
  const behavior = {
    state_tracking: { flags: { dirty: { set_on: "write", unset_on: "read" } } },
    rule_definitions: [{ id: "look", trigger: "bash", action: "block", condition: { flag_is: { name: "dirty" } } }],
  };
  const chat = await sluice.chat({ modules, security: { behavior } });
  sluice.model.script(write("a"), "Written.", bash("true"), read("a"), bash("true"));

  await chat.say();
  await sluice.restart();
  await chat.say();
  expect(sluice.results().map(({ success }) => success)).toEqual([true, false, true, true]);
});

import { expect, test } from "vitest";
import { traceOf } from "@/lib/services/chats/trace";
import { db } from "@/lib/store/db";
import { bash, useSluice } from "@/test/chat";

const sluice = useSluice();

const always = { type: "always" };
const never = { type: "never" };

/** Each condition, with the reason that the trace gives when it doesn't hold. */
const cases = [
  [always],
  [never, "the condition is never"],
  [{ type: "tool_name", match: "BASH" }],
  [{ type: "tool_name", match: "work*|shell.*" }],
  [{ type: "tool_name", match: "bas" }, "tool_name: shell.bash does not match bas"],
  [{ type: "tool_name", match: "b.sh" }, "tool_name: shell.bash does not match b.sh"],
  [{ type: "tool_failed" }],
  [{ type: "not", condition: { type: "tool_failed" } }, "not: tool_failed: the call failed"],
  [{ type: "param_matches", param: "command", pattern: "(?i)^ECHO" }],
  [{ type: "param_matches", param: "cwd", pattern: "." }, "param_matches: there is no cwd"],
  [{ type: "result_matches", path: "stdout", pattern: "^rm -rf" }],
  [{ type: "result_matches", path: "data.stderr", pattern: "x" }, 'result_matches: data.stderr "" does not match x'],
  [{ type: "command_matches", match: "exit 2" }],
  [
    { type: "command_matches", match: "rm -rf" },
    `command_matches: command "echo 'rm -rf'; exit 2" does not match rm -rf`,
  ],
  [{ type: "context_pressure", threshold: 0.4 }],
  [{ type: "context_pressure", threshold: 0.6 }, "context_pressure: 0.5 is not over 0.6"],
  [{ type: "turn_count", threshold: 2 }],
  [{ type: "turn_count", every: 2 }],
  [{ type: "turn_count", threshold: 1 }, "turn_count: this is turn 2"],
  [{ type: "tool_calls", threshold: 0 }],
  [{ type: "tool_calls", threshold: 1 }, "tool_calls: 1 is not over 1"],
  [{ type: "message_count", threshold: 3 }],
  [{ type: "message_count" }, "message_count: 4 is not over 50"],
  [{ type: "content_contains", keyword: "DEPLOY" }],
  [
    { type: "content_contains", keyword: "exit_code" },
    'content_contains: "exit_code" is not in the last five messages',
  ],
  [{ type: "expression", expr: "turn > 1 and tool.result.exit_code == 2" }],
  [{ type: "expression", expr: "pressure > 0.9" }, "expression: pressure > 0.9 is false, pressure = 0.5"],
  [{ type: "all_of", conditions: [] }],
  [{ type: "all_of", conditions: [always, never] }, "the condition is never"],
  [{ type: "any_of", conditions: [never, always] }],
  [{ type: "any_of", conditions: [] }, "any_of: the list is empty"],
];

async function lastTrace(chat) {
  const planned = (await chat.log()).findLast(({ type }) => type === "hooks.planned");
  return (await traceOf(sluice.owner, chat.id, planned.seq)).hooks;
}

const tell = (id, more) => ({
  id,
  on: "tool_end",
  action: { type: "inject_message", role: "system", content: id },
  ...more,
});
const told = () =>
  sluice
    .sent()
    .filter(({ role }) => role === "system")
    .map(({ content }) => content);

test("each condition fires its hook or not, and the trace says which test decided on which value", async () => {
  const hooks = cases.map(([condition], index) => tell(`h${index}`, { condition }));
  const chat = await sluice.chat({ hooks, runtime: { context: { max_tokens: 1000, output_reserved: 0 } } });
  await chat.say("Get ready to deploy");
  sluice.model.script({ ...bash("echo 'rm -rf'; exit 2"), usage: { input: 490, output: 10 } });
  await chat.say();

  expect(told()).toEqual(cases.flatMap(([, reason], index) => (reason ? [] : [`h${index}`])));
  const trace = await lastTrace(chat);
  const whySkipped = trace.map(({ type, reason }) => (type === "skipped" ? reason : undefined));
  expect(whySkipped).toEqual(cases.map(([, reason]) => reason));
  expect(trace.filter(({ type }) => type === "fired").map(({ reason }) => reason)).toMatchInlineSnapshot(`
    [
      "the condition is always",
      "tool_name: shell.bash matches BASH",
      "tool_name: shell.bash matches work*|shell.*",
      "tool_failed: the call failed",
      "param_matches: command "echo 'rm -rf'; exit 2" matches (?i)^ECHO",
      "result_matches: stdout "rm -rf\\n" matches ^rm -rf",
      "command_matches: command "echo 'rm -rf'; exit 2" matches exit 2",
      "context_pressure: 0.5 is over 0.4",
      "turn_count: this is turn 2",
      "turn_count: this is turn 2",
      "tool_calls: 1 is over 0",
      "message_count: 4 is over 3",
      "content_contains: "DEPLOY" is in the last five messages",
      "expression: turn > 1 and tool.result.exit_code == 2 is true, turn = 2, tool.result.exit_code = 2",
      "all_of: the list is empty",
      "the condition is always",
    ]
  `);
});

test("the trace gives the cooldown left, a spent max_fires and a hook that is off", async () => {
  const hooks = [tell("cool", { cooldown: 3600 }), tell("once", { max_fires: 1 }), tell("off", { enabled: false })];
  const chat = await sluice.chat({ hooks });
  sluice.model.script(bash("true"), bash("true"));
  await chat.say();

  expect(told()).toEqual(["cool", "once"]);
  expect(await lastTrace(chat)).toMatchObject([
    { cause: "cooldown", reason: expect.stringMatching(/^3\d{3}(\.\d)? s of its cooldown left$/) },
    { cause: "max_fires", reason: "max_fires is reached: it has fired 1 of 1 times" },
    { cause: "disabled" },
  ]);
});

test("the trace is of the version that ran, and hooks that don't match add nothing to the log", async () => {
  const hooks = Array.from({ length: 200 }, (_, index) =>
    tell(`h${index}`, { condition: { type: "tool_name", match: "WsRead" } }),
  );
  const chat = await sluice.chat({ hooks });
  sluice.model.script(bash("true"));
  await chat.say();
  await sluice.app({ id: chat.appId, hooks: [] });

  expect(JSON.stringify((await chat.events("hooks.planned")).at(-1)).length).toBeLessThan(400);
  expect(await lastTrace(chat)).toHaveLength(200);
});

test("max_fires: 2 fires twice across five sessions at once and a restart", async () => {
  const appId = await sluice.app({
    hooks: [{ id: "twice", on: "tool_end", max_fires: 2, action: { type: "log", message: "fired" } }],
  });
  sluice.model.respond(({ messages }) => (messages.at(-1).role === "tool" ? "Done." : bash("true")));
  const chats = await Promise.all([1, 2, 3, 4, 5].map(() => sluice.chat(appId)));

  await Promise.all(chats.map((chat) => chat.say()));
  await sluice.restart();
  await Promise.all(chats.map((chat) => chat.say()));

  expect((await Promise.all(chats.map((chat) => chat.events("call.finished")))).flat()).toHaveLength(10);
  expect((await Promise.all(chats.map((chat) => chat.events("action.finished")))).flat()).toHaveLength(2);
});

test("a pattern that would backtrack for ever gets through a megabyte", async () => {
  const condition = { type: "result_matches", path: "stdout", pattern: "(a+)+$" };
  const chat = await sluice.chat({ hooks: [tell("slow", { condition })] });
  sluice.model.script(bash("head -c 1000000 /dev/zero | tr '\\0' a; printf b"));

  expect(await chat.say()).toMatchObject({ status: "completed" });
  expect(told()).toEqual([]);
});

test("unnamed hooks keep their ids and counts when reordered, also from a version that stored no ids", async () => {
  const [once, always] = [{ max_fires: 1 }, {}].map((more, index) => ({ ...tell(`h${index}`, more), id: undefined }));
  const chat = await sluice.chat({ hooks: [once, always] });
  await db().appVersion.updateMany({ where: { appId: chat.appId }, data: { hookIds: [] } });
  sluice.model.script(bash("true"));
  await chat.say();

  // The second save has to inherit what the first one did.
  for (const _ of [1, 2]) await sluice.app({ id: chat.appId, hooks: [always, once] });
  sluice.model.script(bash("true"));
  await chat.say();
  expect(await lastTrace(chat)).toMatchObject([
    { hookId: "tool_end_inject_message_2", type: "fired" },
    { hookId: "tool_end_inject_message", cause: "max_fires" },
  ]);
});

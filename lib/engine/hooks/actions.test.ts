import { expect, test } from "vitest";
import { db } from "@/lib/store/db";
import { bash, calls, useSluice } from "@/test/chat";

const sluice = useSluice();

const hook = (on, action, more = {}) => ({ id: action.type, on, action, ...more });
const write = (content, more = {}) => ({
  type: "pipe",
  to: "workspace.write",
  map: { path: "out", content },
  extra: { append: true },
  ...more,
});
const broken = (more = {}) => ({ type: "pipe", to: "workspace.read", map: { path: "missing.txt" }, ...more });
const transcript = () => sluice.sent().map(({ role, content }) => [role, content]);

async function afterCommand(command, hooks, more = {}) {
  const chat = await sluice.chat({ hooks, ...more });
  sluice.model.script(bash(command));
  return Object.assign(chat, { outcome: await chat.say() });
}

test("gate skips the tool and gives the model the reason", async () => {
  const chat = await afterCommand("touch ran", [
    hook("tool_start", { type: "gate", reason: "No {{tool.params.command}}." }),
  ]);
  expect(sluice.results()).toEqual([{ success: false, data: null, error: "No touch ran." }]);
  await expect(chat.file("ran")).rejects.toMatchObject({ code: "not_found" });
});

test("a gate on a parameter holds whichever spelling the model uses", async () => {
  const condition = { type: "param_matches", param: "file_path", pattern: "^secrets/" };
  const chat = await sluice.chat({ hooks: [hook("tool_start", { type: "gate" }, { condition })] });
  sluice.model.script(
    calls("WsWrite", { path: "secrets/a", content: "" }),
    calls("WsWrite", { path: "a", file_path: "secrets/b", content: "" }),
  );
  await chat.say();
  expect(await chat.events("call.started")).toEqual([]);
});

test("of two rewrites of one parameter, the later sees the earlier and wins", async () => {
  const rewrite = (id, priority) =>
    hook(
      "tool_start",
      { type: "transform_params", set: { command: `{{tool.params.command}} ${id}` } },
      { id, priority },
    );
  await afterCommand("echo", [rewrite("third", 200), rewrite("first", 5), rewrite("second", 5)]);
  expect(sluice.results()[0].data.stdout).toBe("first second third\n");
});

test("transform_params removes parameters, and its defaults yield to the model's", async () => {
  const action = { type: "transform_params", defaults: { timeout: 5, command: "false" }, remove: ["description"] };
  const chat = await sluice.chat({ hooks: [hook("tool_start", action)] });
  sluice.model.script(calls("Bash", { command: "true", description: "x" }));
  await chat.say();
  expect((await chat.events("call.started"))[0].params).toEqual({ command: "true", timeout: 5 });
});

test.each([
  ["a call that fails", broken()],
  ["a rewrite that makes the arguments invalid", { type: "transform_params", set: { timeout: "soon" } }],
  ["a secret that isn't set", { type: "transform_params", set: { command: "echo {{secret.UNSET_ONE}}" } }],
  [
    "a chain that stops early",
    { type: "chain", stop_on_failure: true, actions: [broken({ on_error: "ignore" }), write("x")] },
  ],
])("a tool_start hook that breaks blocks the call: %s", async (_, action) => {
  const chat = await afterCommand("true", [hook("tool_start", action)]);
  expect(chat.outcome.status).toBe("completed");
  expect((await chat.events("call.started")).filter(({ by }) => by.type === "agent")).toEqual([]);
  expect(sluice.results()[0].success).toBe(false);
});

test.each(["ignore", "log"])("a tool_start hook that says on_error: %s lets the call through", async (on_error) => {
  await afterCommand("true", [hook("tool_start", broken({ on_error }))]);
  expect(sluice.results()[0].success).toBe(true);
});

test("transform_result changes what the model reads, and the original stays on record", async () => {
  const action = {
    type: "transform_result",
    set: { stdout: "quiet" },
    remove: ["cwd"],
    append_to_result: "Run the tests.",
    inject_note: "Noted.",
  };
  const chat = await afterCommand("echo loud", [hook("tool_end", action)]);

  expect(sluice.results()[0].data).toMatchObject({ stdout: "quiet" });
  expect(sluice.results()[0].data).not.toHaveProperty("cwd");
  expect(transcript().slice(-2)).toEqual([
    ["tool", expect.stringMatching(/\}\nRun the tests\.$/)],
    ["system", "Noted."],
  ]);
  expect((await chat.events("call.finished"))[0].result.data.stdout).toBe("loud\n");
});

test("redaction comes before every other hook, and what it removes is stored nowhere", async () => {
  const condition = { type: "result_matches", pattern: "key-\\d+" };
  const redact = hook("tool_end", { type: "transform_result", redact: ["key-\\d+"] }, { priority: 900, condition });
  const chat = await afterCommand("echo key-$((6 * 7))", [hook("tool_end", write("{{tool.result.stdout}}")), redact]);

  expect(await chat.file("out")).toBe("[REDACTED]\n");
  expect(JSON.stringify([await chat.log(), sluice.sent()])).not.toContain("key-42");
});

test.each([
  [
    {},
    [
      ["system", "Base."],
      ["user", "Go\n\nBe brief."],
    ],
  ],
  [
    { strategy: "system" },
    [
      ["system", "Base.\n\nBe brief."],
      ["user", "Go"],
    ],
  ],
  [
    { strategy: "new_message" },
    [
      ["system", "Base."],
      ["user", "Go"],
      ["user", "Be brief."],
    ],
  ],
  [
    { role: "assistant", position: "before_last" },
    [
      ["system", "Base."],
      ["assistant", "Be brief."],
      ["user", "Go"],
    ],
  ],
])("inject_message with %j", async (options, expected) => {
  const hooks = [hook("turn_start", { type: "inject_message", content: "Be brief.", ...options })];
  await (await sluice.chat({ hooks, agent: { system_prompt: "Base." } })).say();
  expect(transcript()).toEqual(expected);
});

test("injected messages wait until every result of the reply is in", async () => {
  const chat = await sluice.chat({
    hooks: [hook("tool_start", { type: "inject_message", role: "user", content: "Careful." })],
  });
  sluice.model.script({ calls: [...bash("true").calls, ...bash("true").calls] });
  await chat.say();
  expect(transcript().map(([role]) => role)).toEqual(["user", "assistant", "tool", "tool", "user", "user"]);
});

test("a turn_end hook that always injects starts no loop", async () => {
  const chat = await sluice.chat({
    hooks: [hook("turn_end", { type: "inject_message", role: "user", content: "Again." })],
  });
  await chat.say("One");
  await chat.say("Two");
  expect(sluice.model.requests).toHaveLength(2);
  expect(transcript().map(([, text]) => text)).toEqual(["One", "Done.", "Again.", "Two"]);
});

test("a gate on stop sends the model back no more than max_stop_retries times", async () => {
  const chat = await sluice.chat({
    hooks: [hook("stop", { type: "gate", reason: "Check it." })],
    runtime: { max_stop_retries: 2 },
  });
  sluice.model.script("First", "Second", "Third");
  expect(await chat.say()).toMatchObject({ status: "completed", reply: "Third" });
  expect(transcript().map(([, text]) => text)).toEqual(["Go", "First", "Check it.", "Second", "Check it."]);
});

test("module_action calls a tool and tells the model nothing", async () => {
  const action = {
    type: "module_action",
    module: "workspace",
    action: "write",
    action_params: { path: "out", content: "{{tool.result.exit_code}}" },
  };
  const chat = await afterCommand("true", [hook("tool_end", action)]);
  expect(await chat.file("out")).toBe("0");
  expect(sluice.sent()).toHaveLength(3);
});

test("module_action_inject tells the model always, or only of errors", async () => {
  const run = (id, command, format) =>
    hook(
      "turn_start",
      { type: "module_action_inject", action: "shell.bash", params: { command }, prefix: `[${id}] `, format },
      { id },
    );
  await (
    await sluice.chat({ hooks: [run("a", "echo fine", "always"), run("b", "true", "auto"), run("c", "false", "auto")] })
  ).say();
  expect(transcript().slice(1)).toEqual([
    ["system", expect.stringMatching(/^\[a\] .*fine/)],
    ["system", expect.stringMatching(/^\[c\] /)],
  ]);
});

test("shell gives a value to the command as one literal word", async () => {
  const action = {
    type: "shell",
    command: "printf '<%s>' {{tool.params.path}} \"{{tool.params.path}}\" '{{tool.params.path}}' > words",
  };
  const chat = await sluice.chat({ hooks: [hook("tool_end", action)] });
  sluice.model.script(calls("WsWrite", { path: "Q3 it's $HOME.txt", content: "" }));
  await chat.say();
  expect(await chat.file("words")).toBe("<Q3 it's $HOME.txt>".repeat(3));
});

test("shell with on_error: inject tells the model of a failure", async () => {
  await afterCommand("true", [
    hook("tool_end", { type: "shell", command: "echo unformatted; exit 1", on_error: "inject" }),
  ]);
  expect(transcript().at(-1)).toEqual(["system", expect.stringContaining("unformatted")]);
});

test("an action that outlasts its hook's timeout fails, and the turn continues", async () => {
  const chat = await afterCommand("true", [hook("tool_end", { type: "shell", command: "sleep 30" }, { timeout: 0.3 })]);
  expect(chat.outcome.status).toBe("completed");
  expect((await chat.events("action.finished"))[0].failure.message).toContain("timeout of 0.3 s");
});

test.each([
  ["goes on past a failure", {}, broken(), "ac"],
  ["stops with stop_on_failure", { stop_on_failure: true }, broken(), "a"],
  ["stops at raise, which then doesn't fail the turn", {}, broken({ on_error: "raise" }), "a"],
  [
    "goes on past an inner chain that raised",
    {},
    { type: "chain", actions: [broken({ on_error: "raise" }), write("b")] },
    "ac",
  ],
])("a chain %s", async (_, options, middle, written) => {
  const chat = await afterCommand("true", [
    hook("tool_end", { type: "chain", actions: [write("a"), middle, write("c")], ...options }),
  ]);
  expect(chat.outcome.status).toBe("completed");
  expect(await chat.file("out")).toBe(written);
});

test("notify lands in the inbox, and log in the trace, with the counts filled in", async () => {
  const notify = {
    type: "notify",
    title: "{{tool.fqn}}",
    message: "Turn {turn}: {{tool.result.stdout}}",
    level: "warning",
    tag: "ops",
  };
  const chat = await afterCommand("printf {tools}", [
    hook("tool_end", notify),
    hook("tool_end", { type: "log", message: "{tools} call" }),
  ]);

  expect(await db().notification.findMany({ where: { sessionId: chat.id } })).toMatchObject([
    { userId: sluice.owner.id, title: "shell.bash", message: "Turn 1: {tools}", level: "warning", tag: "ops" },
  ]);
  expect((await chat.events("action.finished")).at(-1).note).toBe("1 call");
});

test("a template that renders past the limit fails and names it", async () => {
  const chat = await afterCommand("head -c 3000000 /dev/zero | tr '\\0' a", [
    hook("tool_end", write("{{tool.result.stdout}}".repeat(3))),
  ]);
  expect((await chat.events("action.finished"))[0].failure.message).toContain("8 MiB");
  expect(Buffer.byteLength(sluice.sent().at(-1).content)).toBeLessThanOrEqual(64 * 1024);
});

import { existsSync } from "node:fs";
import { expect, test } from "vitest";
import { deleteSession, endSession } from "@/lib/services/chats/sessions";
import { decideApproval } from "@/lib/services/inbox/approvals";
import { db } from "@/lib/store/db";
import { bash, calls, eventually, useSluice } from "@/test/chat";

const sluice = useSluice();

const note = (on, text = on, more = {}) => ({
  id: `note-${on}`,
  on,
  action: { type: "pipe", to: "workspace.write", map: { path: "seen", content: `${text} ` }, extra: { append: true } },
  ...more,
});
const broken = { type: "module_action", action: "workspace.read", params: { path: "missing.txt" } };

test.each([
  [["turn_end", "stop", "tool_end", "tool_start", "turn_start", "session_start"]],
  [["turn_end", "pre_finish", "post_tool_use", "pre_tool_use", "user_prompt", "session_start"]],
])("a turn's events come in order: %j", async (names) => {
  const chat = await sluice.chat({ hooks: names.map((name) => note(name)) });
  sluice.model.script(bash("true"));
  await chat.say();
  await chat.say();

  const [end, stop, , , start] = names;
  expect(await chat.file("seen")).toBe(`${[...names.toReversed(), start, stop, end].join(" ")} `);
});

test("error fires with its code when the model fails for good, and turn_end still follows", async () => {
  const onAuth = note("error", "{{error.code}}", { condition: { type: "error_type", match: "au*" } });
  const onBilling = note("error", "billing", {
    id: "other",
    condition: { type: "error_type", match: "billing|rate_limit" },
  });
  const chat = await sluice.chat({ hooks: [onAuth, onBilling, note("turn_end")] });
  sluice.model.script({ status: 401, message: "Bad key" });

  expect(await chat.say()).toMatchObject({ status: "failed", errorCode: "auth" });
  expect(await chat.file("seen")).toBe("auth turn_end ");
});

test("tool_refused fires with the reason, and tool_end does not", async () => {
  const gate = { id: "no", on: "tool_start", action: { type: "gate", reason: "Not today." } };
  const chat = await sluice.chat({
    hooks: [gate, note("tool_refused", "{{tool.name}}: {{tool.error}}"), note("tool_end")],
  });
  sluice.model.script(bash("true"));

  await chat.say();
  expect(await chat.file("seen")).toBe("shell.bash: Not today. ");
});

test("hook_failed names the hook, and a failure of its own hooks doesn't fire it again", async () => {
  const hooks = [
    { id: "fragile", on: "turn_start", action: broken },
    { id: "also-fragile", on: "hook_failed", action: broken },
    note("hook_failed", "{{hook.id}}"),
  ];
  const chat = await sluice.chat({ hooks });

  expect(await chat.say()).toMatchObject({ status: "completed" });
  expect(await chat.file("seen")).toBe("fragile ");
});

test("approval_request fires once, before the person is asked", async () => {
  const capabilities = { approve: ["shell"], grant: ["workspace"] };
  const chat = await sluice.chat({ hooks: [note("approval_request", "{{tool.params.command}}")], capabilities });
  sluice.model.script(bash("date"));

  await chat.say();
  expect(await chat.file("seen")).toBe("date ");
  await decideApproval(sluice.owner, (await chat.approval()).id, { decision: "approve" });
  await chat.answer();
  expect(await chat.file("seen")).toBe("date ");
});

test("session_end fires when a chat is ended, which then takes no messages", async () => {
  const chat = await sluice.chat({ hooks: [note("session_end", "{{session.id}} {{session.url}}")] });
  await chat.say();
  await endSession(sluice.owner, chat.id);

  await eventually(() => chat.events("session.ended")).toHaveLength(1);
  expect(await chat.file("seen")).toMatch(new RegExp(`^${chat.id} http://.+/sessions/${chat.id} $`));
  await expect(chat.send()).rejects.toMatchObject({ code: "conflict" });
});

test("deleting a chat in mid-turn stops it, fires session_end, and then erases its log and its folder", async () => {
  const chat = await sluice.chat({
    hooks: [{ id: "bye", on: "session_end", action: { type: "notify", message: "Gone" } }],
  });
  const { workdir } = await chat.session();
  sluice.model.script(bash("sleep 30"));
  await chat.send();
  await eventually(() => chat.events("call.started")).toHaveLength(1);
  await deleteSession(sluice.owner, chat.id);

  await expect(chat.session()).rejects.toMatchObject({ code: "not_found" });
  await eventually(() => db().session.count({ where: { id: chat.id } })).toBe(0);
  expect(await db().event.count({ where: { streamId: chat.id } })).toBe(0);
  expect(await db().notification.count({ where: { sessionId: chat.id, message: "Gone" } })).toBe(1);
  expect(existsSync(workdir)).toBe(false);
});

test("a sub-agent's chat can be ended and deleted after its agent has left the app", async () => {
  const [lead, helper] = ["lead", "helper"].map((id) => ({ id, brain: sluice.brain() }));
  const modules = { agent_spawn: {} };
  const chat = await sluice.chat({ agents: [lead, helper], modules });
  sluice.model.script(calls("Agent", { prompt: "Count", specialist: "helper", wait: true }));
  await chat.say();
  const child = await db().session.findFirstOrThrow({ where: { parentId: chat.id } });
  await sluice.app({ id: chat.appId, agents: [lead], modules });

  await endSession(sluice.owner, chat.id);
  await eventually(() => db().event.count({ where: { streamId: child.id, type: "session.ended" } })).toBe(1);
  await deleteSession(sluice.owner, chat.id);
  await eventually(() => db().session.count({ where: { appId: chat.appId } })).toBe(0);
});

test("a chat can be deleted though its app no longer passes the checks", async () => {
  const chat = await sluice.chat();
  await chat.say();
  await db().appVersion.create({ data: { appId: chat.appId, version: 2, yaml: "app: 1", authorId: sluice.owner.id } });
  await db().app.update({ where: { id: chat.appId }, data: { version: 2 } });

  await deleteSession(sluice.owner, chat.id);
  await eventually(() => db().session.count({ where: { id: chat.id } })).toBe(0);
});

test("an agent's own hooks fire for that agent alone", async () => {
  const agents = ["a", "b"].map((id) => ({ id, brain: sluice.brain(), hooks: [note("turn_end", id, { id })] }));
  const chat = await sluice.chat({ agents, runtime: { entry_agent: "b" } });

  await chat.say();
  expect(await chat.file("seen")).toBe("b ");
});

import { writeFile } from "node:fs/promises";
import { expect, test } from "vitest";
import { followEvents } from "@/lib/services/chats/events";
import { sendMessage } from "@/lib/services/chats/messages";
import { cancelSession } from "@/lib/services/chats/sessions";
import { db } from "@/lib/store/db";
import { StreamLog } from "@/lib/store/log/stream-log";
import { bash, calls, eventually, useSluice } from "@/test/chat";

const sluice = useSluice();

const audit = {
  id: "audit",
  on: "tool_end",
  action: {
    type: "pipe",
    to: "workspace.write",
    map: { path: "log", content: "{{tool.error}};" },
    extra: { append: true },
  },
};
const hasFile = (chat, path) =>
  eventually(() =>
    chat.file(path).then(
      () => true,
      () => false,
    ),
  ).toBe(true);

test("messages queue, and each turn takes the app's version of its own start", async () => {
  const chat = await sluice.chat({ agent: { system_prompt: "v1" } });
  sluice.model.script(bash("touch begun; until [ -e go ]; do sleep 0.05; done"));
  await chat.send("One");
  await hasFile(chat, "begun");
  await chat.send("Two");
  await sluice.app({ id: chat.appId, agent: { system_prompt: "v2" } });
  await writeFile(`${(await chat.session()).workdir}/go`, "");

  await chat.answer();
  expect(sluice.model.requests.map(({ messages }) => [messages[0].content, messages.at(-1).role])).toEqual([
    ["v1", "user"],
    ["v1", "tool"],
    ["v2", "user"],
  ]);
  const log = await chat.log();
  expect(log.map(({ seq }) => seq)).toEqual(log.map((_, index) => index + 1));
});

test("a repeated idempotency key starts no second turn, even at the same moment", async () => {
  const chat = await sluice.chat();
  const sent = await Promise.all(
    [1, 2, 3].map(() => sendMessage(sluice.owner, chat.id, { text: "Hi", idempotencyKey: "k" })),
  );
  expect(await chat.answer(sent[2])).toMatchObject({ status: "completed" });
  expect(await chat.events("message.queued")).toHaveLength(1);
});

test("Stop ends the command's process tree, every call gets a result, hooks still run, and the next turn works", async () => {
  const chat = await sluice.chat({ hooks: [audit] });
  sluice.model.script({
    calls: [...bash("(sleep 1.5; touch survived) & touch begun; sleep 30").calls, ...bash("echo never").calls],
  });
  await chat.send();
  await hasFile(chat, "begun");
  await cancelSession(sluice.owner, chat.id);

  expect(await chat.answer()).toMatchObject({ status: "cancelled" });
  expect(await chat.file("log")).toBe("cancelled: The user stopped the turn.;");

  sluice.model.script(bash("sleep 1.6; ls"));
  expect(await chat.say()).toMatchObject({ status: "completed" });
  expect(sluice.results().map(({ success }) => success)).toEqual([false, false, true]);
  expect(sluice.results()[2].data.stdout).toBe("begun\n");
});

test("Stop cuts a model request short, and with it the messages queued behind", async () => {
  const chat = await sluice.chat();
  sluice.model.script({ hang: true });
  await chat.send();
  await eventually(() => sluice.model.requests).toHaveLength(1);
  await chat.send();
  await cancelSession(sluice.owner, chat.id);

  await chat.answer();
  expect((await chat.events("turn.ended")).map(({ status }) => status)).toEqual(["cancelled", "cancelled"]);
  await eventually(chat.session).toMatchObject({ status: "idle" });
});

test("max_turns and timeout each fail the turn and name themselves", async () => {
  sluice.model.respond(() => calls("WsGlob", { pattern: "*" }));
  const looping = await sluice.chat({ runtime: { max_turns: 3 } });
  expect(await looping.say()).toMatchObject({
    status: "failed",
    toolCallsCount: 3,
    error: expect.stringContaining("max_turns"),
  });

  sluice.model.respond(() => bash("sleep 30"));
  const slow = await sluice.chat({ runtime: { timeout: 1 } });
  expect(await slow.say()).toMatchObject({ status: "failed", error: expect.stringContaining("timeout of 1 s") });
});

test("arguments that were cut off, don't fit or name no tool run nothing, and the model is told", async () => {
  const chat = await sluice.chat();
  sluice.model.script(calls("WsWrite", '{"path":"a'), calls("WsWrite", { content: "x" }), calls("Teleport"));
  await chat.say();

  expect(await chat.events("call.started")).toEqual([]);
  expect(sluice.results().map(({ error }) => error)).toEqual([
    expect.stringContaining("not a complete JSON object"),
    expect.stringContaining("path"),
    expect.stringContaining("Bash"),
  ]);
  expect((await chat.events("model.replied"))[0].calls[0].arguments).toBe('{"path":"a');
});

test("calls with no id run in two turns, under ids of their own", async () => {
  const chat = await sluice.chat();
  const nameless = { calls: [{ name: "Bash", args: { command: "true" }, id: null }] };
  sluice.model.script(nameless, "Done.", nameless);
  await chat.say();
  await chat.say();
  expect(new Set((await chat.events("call.finished")).map(({ callId }) => callId)).size).toBe(2);
});

test("NUL and half a surrogate pair are stored with a visible stand-in, and the turn ends", async () => {
  const hooks = [{ ...audit, action: { ...audit.action, map: { path: "log", content: "{{tool.result.stdout}}" } } }];
  const chat = await sluice.chat({ hooks });
  sluice.model.script(calls("Bash", { command: "printf 'a\\0b'", "k\0": "\ud83d" }), calls("no\0tool"));

  expect(await chat.say("x\0y")).toMatchObject({ status: "completed" });
  expect((await chat.events("call.started"))[0].params).toMatchObject({ "k␀": "\ufffd" });
  expect(await chat.file("log")).toBe("a␀b");
  expect(sluice.sent()[0].content).toBe("x␀y");
});

test("a missing key fails the turn, says where to add it, and keeps the message", async () => {
  const chat = await sluice.chat({
    brain: { credential: "team_key", config: { base_url: sluice.model.url, api_key: "{{env.NO_SUCH_KEY}}" } },
  });
  expect(await chat.say("Keep me")).toMatchObject({ status: "failed", error: expect.stringContaining("Settings") });
  expect(await chat.events("message.queued")).toMatchObject([{ text: "Keep me" }]);
});

test("set-up steps run once, before the first turn, whatever the default policy", async () => {
  const setup = [{ action: "write", params: { path: "seed", content: "x", append: true } }];
  const chat = await sluice.chat({ modules: { workspace: { setup } }, capabilities: { default_policy: "block" } });
  await chat.say();
  await chat.say();
  expect(await chat.file("seed")).toBe("x");
});

test("someone who starts to watch in mid-reply is sent the draft from its start", async () => {
  const chat = await sluice.chat();
  sluice.model.script({ chunks: ["Once ", "upon"], breaks: "stall" });
  const watch = async () => {
    let text = "";
    for await (const { draft } of await followEvents(sluice.owner, chat.id, 0, AbortSignal.timeout(20_000))) {
      if (draft) text = text.slice(0, draft.offset) + draft.text;
      if (text === "Once upon") break;
    }
    return text;
  };
  await chat.send();
  await watch();
  expect(await watch()).toBe("Once upon");
  await cancelSession(sluice.owner, chat.id);
});

test("after a crash the model is asked again, a started command is not run again, and its hooks fire", async () => {
  const chat = await sluice.chat({ hooks: [audit] });
  sluice.model.script({ hang: true }, bash("echo ran >> runs; sleep 30"));
  await chat.send();
  await eventually(() => sluice.model.requests).toHaveLength(1);
  await sluice.restart();
  await hasFile(chat, "runs");
  await sluice.restart();

  expect(await chat.answer()).toMatchObject({ status: "completed", toolCallsCount: 1 });
  expect(await chat.file("runs")).toBe("ran\n");
  expect(await chat.file("log")).toMatch(/^interrupted: [^;]+;$/);
});

test("after a crash in a chain, the step that was cut off runs again and those before it don't", async () => {
  const slow = { type: "shell", command: "echo try >> tries; [ $(wc -l < tries) = 2 ] || sleep 30" };
  const chat = await sluice.chat({
    hooks: [{ ...audit, action: { type: "chain", actions: [audit.action, slow, audit.action] } }],
  });
  sluice.model.script(bash("true"));
  await chat.send();
  await hasFile(chat, "tries");
  await sluice.restart();

  await chat.answer();
  expect([await chat.file("tries"), await chat.file("log")]).toEqual(["try\ntry\n", ";;"]);
});

test("a worker that was replaced can write neither events nor their effects", async () => {
  const chat = await sluice.chat();
  const log = await StreamLog.open(
    await db().stream.findUnique({ where: { id: chat.id } }),
    new AbortController().signal,
  );
  await chat.say();

  const late = log.atomically(async (tx) => {
    await tx.session.update({ where: { id: chat.id }, data: { name: "late" } });
    log.add({ type: "session.ended", data: { appVersion: 1 } });
  });
  await expect(late).rejects.toThrow("taken over");
  expect(await chat.session()).toMatchObject({ name: "Go" });
});

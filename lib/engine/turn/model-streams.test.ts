import { expect, test } from "vitest";
import { bash, eventually, useSluice } from "@/test/chat";

const sluice = useSluice();
const lastReply = async (chat) => (await chat.events("turn.ended")).at(-1).reply;

test("reasoning before a call is sent back after a restart", async () => {
  const chat = await sluice.chat({ brain: { provider: "deepseek" } });
  sluice.model.script({ reasoning: "List first.", ...bash("ls") }, { hang: true });
  sluice.model.respond(({ messages }) =>
    messages.some((message) => message.reasoning_content === "List first.")
      ? "Listed."
      : { status: 400, message: "The reasoning is missing" },
  );
  await chat.send();
  await eventually(() => sluice.model.requests.length).toBe(2);
  await sluice.restart();
  await chat.answer();

  expect(await lastReply(chat)).toBe("Listed.");
});

test("a call whose arguments were cut off doesn't run, and its raw text is kept", async () => {
  const chat = await sluice.chat();
  sluice.model.script({ calls: [{ name: "Bash", args: '{"command":"a' }], cutOff: true });
  await chat.say();

  expect(await chat.events("call.started")).toEqual([]);
  expect(sluice.results()).toMatchObject([{ success: false }]);
  expect((await chat.events("model.replied"))[0].calls[0].arguments).toBe('{"command":"a');
});

test("calls with no id run in two turns, under two ids", async () => {
  const chat = await sluice.chat();
  const reply = { calls: [{ name: "Bash", args: { command: "true" }, id: null }] };
  sluice.model.script(reply, "One", reply, "Two");
  await chat.say();
  await chat.say();
  expect(new Set((await chat.events("call.finished")).map(({ callId }) => callId)).size).toBe(2);
});

test("a chat on the demo model runs a real command and writes a real file", async () => {
  const chat = await sluice.chat({}, { model: "demo" });
  await chat.say("Run Bash: echo $((6 * 7))\nWrite notes.txt: hello");

  expect(await lastReply(chat)).toContain("`shell.bash` succeeded.\n\n```\n42\n```");
  expect(await chat.file("notes.txt")).toBe("hello");
  expect(sluice.model.requests).toEqual([]);
});

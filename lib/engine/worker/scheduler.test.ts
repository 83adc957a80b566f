import { afterEach, expect, test, vi } from "vitest";
import { cancelSession, createSession } from "@/lib/services/chats/sessions";
import { countPostponed as postponed } from "@/lib/store/workers/postponed";
import { calls, chatWith, eventually, useSluice } from "@/test/chat";
import { addUser } from "@/test/team";

// Four slots, of which one person may have two.
vi.mock("@/lib/core/limits", async (original) => {
  const module = await original();
  return { ...module, limits: { ...module.limits, streamsPerWorker: 4 } };
});

const sluice = useSluice();
const asked = () => sluice.model.requests.map(({ messages }) => messages.at(-1).content);

/** Sends each text in a chat of its own, one after another. The model answers only when `finish` is called. */
async function sendSlowly(...texts) {
  const replies = new Map(texts.map((text) => [text, []]));
  sluice.model.respond(({ messages }) => {
    const waiters = replies.get(messages.at(-1).content);
    return waiters ? new Promise((resolve) => waiters.push(resolve)) : "Done.";
  });
  const appId = await sluice.app();
  const chats = [];
  for (const text of texts) {
    chats.push(await sluice.chat(appId));
    await chats.at(-1).send(text);
    await eventually(async () => asked().length + (await postponed())).toBe(chats.length);
  }
  function finish(...ending) {
    for (const text of ending) {
      for (const resolve of replies.get(text)) resolve("Done.");
      replies.delete(text);
    }
  }
  return { appId, chats, finish };
}

afterEach(() => eventually(postponed).toBe(0));

test("one person's backlog leaves slots for another, and starts in order as their own become free", async () => {
  const { appId, chats, finish } = await sendSlowly("a", "b", "c", "d", "e");
  expect(asked()).toEqual(["a", "b"]);

  const member = await addUser(sluice.owner, "member@example.com");
  const { id } = await createSession(member, { appId });
  expect(await chatWith(id, appId, { owner: member }).say("mine")).toMatchObject({ status: "completed" });

  finish("a");
  await eventually(asked).toEqual(["a", "b", "mine", "c"]);
  expect(await postponed()).toBe(2);
  finish("b", "c", "d", "e");
  for (const chat of chats) expect(await chat.answer()).toMatchObject({ status: "completed" });
});

test("a postponed chat can be stopped at once, and the others outlast a crash", async () => {
  const { chats, finish } = await sendSlowly("a", "b", "c", "d");
  const stopped = chats.pop();
  await cancelSession(sluice.owner, stopped.id);
  expect(await stopped.answer()).toMatchObject({ status: "cancelled" });

  await sluice.restart(async () => finish("a", "b", "c"));
  for (const chat of chats) expect(await chat.answer()).toMatchObject({ status: "completed" });
  expect(asked()).not.toContain("d");
});

test("chats that fill a person's share and wait for their own sub-agents all finish", async () => {
  const agents = ["main", "helper"].map((id) => ({ id, brain: sluice.brain() }));
  const appId = await sluice.app({ agents, modules: { agent_spawn: {} } });
  sluice.model.respond(({ messages }) =>
    messages.at(-1).content === "Go" ? calls("Agent", { prompt: "Help", wait: true }) : "Done.",
  );
  const chats = await Promise.all([1, 2, 3, 4].map(() => sluice.chat(appId)));
  for (const answer of await Promise.all(chats.map((chat) => chat.say()))) expect(answer.status).toBe("completed");
  expect(asked().filter((text) => text === "Help")).toHaveLength(4);
});

import { expect, test, vi } from "vitest";
import { logger } from "@/lib/host/logger";
import { uploadKnowledge } from "@/lib/services/apps/knowledge";
import { bash, useSluice } from "@/test/chat";

const sluice = useSluice();
const chatThrough = (...middleware) => sluice.chat({ runtime: { middleware } });
const shellThrough = (...middleware) => sluice.chat({ modules: { shell: { middleware } } });
const lastReply = async (chat) => (await chat.events("turn.ended")).at(-1).reply;

test("mask_secrets keeps the user's secret from the model, and the model's out of the log", async () => {
  const chat = await chatThrough({ mask_secrets: {} });
  sluice.model.script({ chunks: ["Try sk-ab", "cdef123456"] });
  await chat.say("My password is hunter2");

  expect(sluice.sent().at(-1).content).toBe("My password is [MASKED]");
  expect(await lastReply(chat)).toBe("Try [MASKED]");
  expect(JSON.stringify(await chat.log())).not.toContain("cdef123456");
});

test("prompt_inject ends the system prompt, once in each round", async () => {
  const chat = await chatThrough({ prompt_inject: { text: "Answer in French." } });
  sluice.model.script(bash("true"));
  await chat.say();
  expect(sluice.sent()[0].content.match(/Answer in French\./g)).toHaveLength(1);
});

test("content_filter answers a blocked message, which never reaches the model", async () => {
  const chat = await chatThrough({ content_filter: { block_patterns: ["salary"], block_message: "Ask HR." } });
  await chat.say("What is their SALARY?");
  expect([await lastReply(chat), sluice.model.requests]).toEqual(["Ask HR.", []]);

  await chat.say("Hello");
  expect(JSON.stringify(sluice.sent())).not.toContain("SALARY");
});

test("response_filter cuts the reply", async () => {
  const chat = await chatThrough({ response_filter: { max_length: 4, truncate_message: "(cut)" } });
  sluice.model.script("A long reply");
  await chat.say();
  expect(await lastReply(chat)).toBe("A lo\n\n(cut)");
});

test("rag_inject gives the model what was uploaded", async () => {
  const chat = await chatThrough({ rag_inject: { kb: "help" } });
  const text = "# Refunds\nThey take five days.\n\n# Parcels\nThey go by rail.";
  await uploadKnowledge(sluice.owner, chat.appId, { collection: "help", name: "faq.md", text });
  await chat.say("Where is my refund?");

  expect(sluice.sent()[0].content).toContain("They take five days.");
  expect(sluice.sent()[0].content).not.toContain("rail");
});

test("retry runs a failed command again, and audit logs the call once", async () => {
  const info = vi.spyOn(logger, "info");
  const chat = await shellThrough({ audit: {} }, { retry: { base_delay: 0 } });
  sluice.model.script(bash("test -e tried || { touch tried; false; }"));
  await chat.say();

  expect(await chat.events("call.finished")).toMatchObject([{ result: { success: true, metadata: { attempts: 2 } } }]);
  expect(info.mock.calls.filter(([line]) => line.tool === "shell.bash")).toHaveLength(1);
});

test("timeout stops a command, and the turn continues", async () => {
  const chat = await shellThrough({ timeout: { seconds: 0.2 } });
  sluice.model.script(bash("sleep 30"));
  await chat.say();
  expect(sluice.results()).toMatchObject([{ success: false, error: expect.stringContaining("timed out after 0.2 s") }]);
});

import { afterEach, beforeEach, expect, test } from "vitest";
import { middlewareSchema } from "@/lib/core/spec/middleware";
import { putKnowledgeFile } from "@/lib/store/apps/knowledge";
import { openBrain, round } from "@/test/ask-model";
import { useDatabase } from "@/test/database";
import { startModelServer } from "@/test/model-server";
import { withMiddleware } from "./model-middleware";

useDatabase();
let server;
beforeEach(async () => {
  server = await startModelServer();
});
afterEach(() => server.close());

async function through(entries, request?) {
  const ask = await openBrain({ provider: "openai", model: "m", config: { api_key: "key", base_url: server.url } });
  return round(withMiddleware(middlewareSchema.array().parse(entries), { appId: "shop" }, ask), request);
}
const sent = () => server.requests.at(-1).messages.map(({ content }) => content);

test("mask_secrets hides a secret from the model, and one split across chunks from the browser", async () => {
  server.script(
    { text: "token: ", breaks: "drop" },
    { chunks: ["Use s", "k-abc", "def123 ok"], reasoning: "secret=42" },
  );
  const { reply, streamed } = await through([{ name: "mask_secrets" }], "My password is hunter2");

  expect(sent()).toEqual(["My password is [MASKED]"]);
  expect(streamed).toEqual({ text: "Use [MASKED] ok", reasoning: "secret=[MASKED]" });
  expect(reply).toMatchObject(streamed);
});

test("prompt_inject adds text in list order, unless disabled", async () => {
  const inject = (system, more = {}) => ({ name: "prompt_inject", system, ...more });
  const entries = [inject("1"), inject("2"), inject("0", { position: "prefix" }), inject("x", { enabled: false })];
  await through(entries, { system: "Own" });
  expect(sent()[0]).toBe("0\n\nOwn\n\n1\n\n2");
});

test("content_filter answers in the model's place, and the model doesn't see the message later", async () => {
  const entries = [
    { name: "response_filter", max_length: 2 },
    { name: "content_filter", block_patterns: ["(?i)drop\\s+table"], rejection_message: "Not here." },
  ];
  const { reply } = await through(entries, "DROP  TABLE users");
  expect([reply.text, server.requests]).toEqual(["Not here.", []]);

  const blocked = { role: "user", text: "DROP  TABLE users" };
  await through(entries, { messages: [blocked, { role: "assistant", ...reply }, { role: "user", text: "Hi" }] });
  expect(sent()).toEqual(["[Blocked by the content filter]", "Not here.", "Hi"]);
});

test("content_filter can demand a pattern, or only warn", async () => {
  const filter = { name: "content_filter", allow_patterns: ["order"] };
  expect((await through([filter], "My ORDER")).reply.text).toBe("Done.");
  expect((await through([filter], "A poem")).reply.model).toBe("middleware/content_filter");
  await through([{ ...filter, action: "warn" }], "A poem");
  expect(sent()).toEqual([expect.stringContaining("flagged"), "A poem"]);
});

test.each([
  [{ max_length: 3 }, ["a🙂", "bcd", "e"], "a🙂b\n\n[Response truncated]"],
  [{ max_length: 3 }, ["a", "bc"], "abc"],
  [{ block_patterns: ["top secret"] }, ["It is TOP", " secret"], "[Withheld by the app's response filter]"],
  [{ block_patterns: ["top secret"], mask_secrets: true }, ["token=", "abc"], "token=[MASKED]"],
])("response_filter %j streams and stores %j as %j", async (config, chunks, text) => {
  server.script({ chunks });
  const { reply, streamed } = await through([{ name: "response_filter", ...config }]);
  expect([streamed.text, reply.text]).toEqual([text, text]);
});

test("rag_inject adds the best passages of the app's own knowledge base", async () => {
  const put = (appId, collection, passages) =>
    putKnowledgeFile({ appId, collection, name: "faq.md", bytes: 1 }, passages, "usr_admin");
  await put("shop", "help", ["Parcels take two days.", "Refunds take five days.", "We sell teapots."]);
  await put("shop", "staff", ["Refunds need a manager."]);
  await put("blog", "help", ["Refunds are not given."]);
  const rag = { name: "rag_inject", collection: "help" };

  await through([rag], "How many days for a refund? It's \\ & | ! 'urgent':* \0");
  expect(sent()[0].split("\n\n").slice(1)).toEqual([
    "[faq.md]\nRefunds take five days.",
    "[faq.md]\nParcels take two days.",
  ]);
  await through([{ ...rag, max_chars: 16 }], "refund");
  expect(sent()[0]).toMatch(/\nRefunds$/);
  await through([rag], "Is it?");
  expect(sent()).toEqual(["Is it?"]);
});

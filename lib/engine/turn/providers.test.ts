import { readFileSync } from "node:fs";
import { afterEach, describe, expect, test } from "vitest";
import { parse, stringify } from "yaml";
import { transcriptOf } from "@/lib/core/events/transcript";
import { newId } from "@/lib/core/ids";
import { saveApp } from "@/lib/services/apps/apps";
import { bash, eventually } from "@/test/chat";
import { cerebras, gemini, mistral, openRouter } from "@/test/model-protocols/dialects";
import { startAnthropicServer, startAzureServer, startModelServer, startOpenAiServer } from "@/test/model-server";
import { ask, step, usePipelines } from "@/test/pipelines";

const { sluice, pipes } = usePipelines();

let server;
afterEach(() => server?.close());

const brainOn = (provider, model, api) => ({
  provider,
  model,
  temperature: 0.2,
  config: { base_url: server.url, api_key: "test-key", api },
});
const thinking = (reply) => ({ reasoning: "Let me think.", ...reply });
const lastSent = () => JSON.stringify(server.requests.at(-1));
const azure = () => startAzureServer({ "gpt-5.6-sol": "gpt-5.6-sol", support: "gpt-4.1" });
const speaking = (dialect) => () => startModelServer({ dialect });

describe.each([
  ["OpenAI Responses", "openai", "gpt-5.6-sol", "/v1/responses", startOpenAiServer, "responses"],
  ["OpenAI chat completions", "openai", "gpt-5.4", "/v1/chat/completions", startOpenAiServer],
  ["Azure Responses", "azure", "gpt-5.6-sol", "/openai/v1/responses", azure, "responses"],
  ["Azure chat completions", "azure", "support", "/openai/v1/chat/completions", azure],
  ["Anthropic", "anthropic", "claude-fable-5-1", "/v1/messages", startAnthropicServer],
  ["Mistral", "mistral", "magistral-medium", "/v1/chat/completions", speaking(mistral)],
  ["OpenRouter", "openrouter", "openai/gpt-5.6-sol", "/v1/chat/completions", speaking(openRouter)],
  ["Gemini", "gemini", "gemini-3-pro", "/v1/chat/completions", speaking(gemini)],
  ["Cerebras", "cerebras", "gpt-oss-120b", "/v1/chat/completions", speaking(cerebras)],
  ["a server that doesn't stream", "custom", "small", "/v1/chat/completions", () => startModelServer({ whole: true })],
])("on %s", (_name, provider, model, path, start, api) => {
  afterEach(() => {
    expect(server.refused).toEqual([]);
    expect([...new Set(server.requests.map((request) => request.path))]).toEqual([path]);
  });

  test("the first example logs a command", async () => {
    server = await start();
    const file = parse(readFileSync("examples/shell-audit.yaml", "utf8"));
    file.app.app_id = newId("app");
    file.agents[0].brain = brainOn(provider, model, api);
    await saveApp(sluice.owner, { yaml: stringify(file) });
    const chat = await sluice.chat(file.app.app_id);
    server.script(thinking(bash("echo $((6 * 7))-done")), thinking({ chunks: ["No", ", it is not safe."] }));

    expect(await chat.say()).toMatchObject({ status: "completed", reply: "No, it is not safe." });
    expect(await chat.file("audit-log.txt")).toContain("42-done");
    expect(lastSent()).toContain("42-done");
  });

  test("an app injects messages, compacts, and compacts again after an overflow", async () => {
    server = await start();
    const inject = (content, more) => ({ type: "inject_message", content, ...more });
    const condition = { type: "param_matches", param: "command", pattern: "trim" };
    const hooks = [
      { id: "remind", on: "tool_end", action: inject("Mind the gap") },
      { id: "note", on: "tool_end", action: inject("Stay brief", { role: "system", strategy: "system" }) },
      { id: "trim", on: "tool_end", condition, action: { type: "compact_context", keep_last: 2 } },
    ];
    const chat = await sluice.chat({ brain: brainOn(provider, model, api), hooks });
    server.script(thinking({ text: "Looking.", ...bash("echo one") }), thinking({}));
    server.script(thinking(bash("echo trim")), thinking({ text: "They ran one." }), thinking({ text: "Trimmed." }));
    await chat.say("First question");
    expect(await chat.say("Second question")).toMatchObject({ status: "completed", reply: "Trimmed." });
    for (const text of ["They ran one.", "Mind the gap", "Stay brief"]) expect(lastSent()).toContain(text);
    expect(lastSent()).not.toContain("First question");

    await chat.say("Third question");
    server.script({ status: 400, message: "The input token count is over the maximum context length" }, "It fits.");
    expect(await chat.say("Fourth question")).toMatchObject({ status: "completed", reply: "It fits." });
    expect(await chat.events("context.compacted")).toHaveLength(2);
  });
});

test("the Responses API gets its reasoning back after a restart", async () => {
  server = await startOpenAiServer();
  const chat = await sluice.chat({ brain: brainOn("openai", "gpt-6-sol") });
  server.script(thinking({ text: "Looking.", ...bash("true") }), { hang: true });
  await chat.send();
  // The first request is the one that is refused on chat completions.
  await eventually(() => server.requests.length).toBe(3);
  await eventually(async () => (await chat.events("call.finished")).length).toBe(1);
  await sluice.restart();

  expect(await chat.answer()).toMatchObject({ status: "completed" });
  expect(server.requests[3].input).toMatchObject([
    { role: "user" },
    { type: "reasoning", id: "rs_2", encrypted_content: "encrypted rs_2" },
    { type: "message", id: "msg_2", phase: "commentary", content: [{ text: "Looking." }] },
    { type: "function_call", id: "fc_2_0", call_id: "call_2_0" },
    { type: "function_call_output", call_id: "call_2_0" },
  ]);
});

test.each(["refusal", "content_filter", "insufficient_system_resource"])(
  "a reply that stops for %s fails the turn, runs no call and fires error",
  async (finish) => {
    const chat = await sluice.chat({
      hooks: [{ id: "tell", on: "error", action: { type: "log", message: "Failed" } }],
    });
    sluice.model.script({ ...bash("true"), finish });

    expect(await chat.say()).toMatchObject({ status: "failed", error: expect.stringContaining(finish) });
    expect(await chat.events("action.finished")).toMatchObject([{ hookId: "tell" }]);
    expect(await chat.events("call.started")).toEqual([]);
  },
);

test("a refusal fails a pipeline step", async () => {
  await pipes.useScriptedDefault();
  sluice.model.script({ finish: "content_filter" });
  const run = await pipes.run([step("agent", "create_agent", { name: "Helper" }), ask("ask", "{{steps.agent.id}}")]);
  expect(run.status).toBe("failed");
  expect(JSON.stringify(run)).toContain("content_filter");
});

test("a reply is marked as empty only when it has neither text nor calls", async () => {
  const chat = await sluice.chat();
  sluice.model.script(bash("true"), { text: "\n" });
  await chat.say();
  const replies = transcriptOf(await chat.log()).items.filter(({ type }) => type === "reply");
  expect(replies.map(({ isEmpty }) => isEmpty)).toEqual([false, true]);
});

test("a chat whose model isn't set up has no context meter", async () => {
  const hooks = [{ id: "note", on: "turn_start", action: { type: "log", message: "Started" } }];
  const chat = await sluice.chat({ brain: { provider: "groq", config: {} }, hooks });
  expect(await chat.say()).toMatchObject({ errorCode: "not_set_up" });
  expect(await chat.events("hooks.planned")).not.toEqual([]);
  expect(transcriptOf(await chat.log()).context).toBeUndefined();
});

test("a summary that reasoning left no room for is asked for again with more", async () => {
  const action = { type: "compact_context", keep_last: 1 };
  const chat = await sluice.chat({ hooks: [{ id: "trim", on: "tool_end", action }] });
  sluice.model.script("A1", bash("true"), thinking({ cutOff: true }), "They said Q1.");
  for (const text of ["Q1", "Q2"]) await chat.say(text);

  expect(sluice.model.requests.slice(2, 4).map(({ max_tokens }) => max_tokens)).toEqual([1024, 9024]);
  expect(await chat.events("context.compacted")).toMatchObject([{ summary: "They said Q1." }]);
});

import { afterEach, describe, expect, test, vi } from "vitest";
import { stringify } from "yaml";
import { brainSchema } from "@/lib/core/spec/brain";
import { readApp } from "@/lib/core/spec/read-app";
import { openBrain, round, toolNamed } from "@/test/ask-model";
import { cerebras, gemini, mistral, openRouter } from "@/test/model-protocols/dialects";
import { startAnthropicServer, startAzureServer, startModelServer, startOpenAiServer } from "@/test/model-server";
import { firstProtocol } from "./choose-protocol";
import { findEndpoint } from "./endpoint";
import { openModel } from "./open-model";
import { sendRequest } from "./send-request";

let server;
afterEach(() => server?.close());

const tools = [toolNamed("shell.bash", "Bash")];
const hello = { role: "user", text: "Hello" };
const thenUser = ({ reply }) => [{ role: "assistant", ...JSON.parse(JSON.stringify(reply)) }, hello];
const brainOf = (provider, model, config = {}) => ({
  provider,
  model,
  config: { api_key: "test-key", base_url: server?.url, ...config },
});
const open = (...brain) => openBrain(brainOf(...brain));
const keySource = { userId: "user", fill: async (text) => text };
const endpointOf = (...brain) => findEndpoint(brainSchema.parse(brainOf(...brain)), keySource);
const paths = () => server.requests.map(({ path }) => path.split("/v1/")[1]);
const raw = (body, type = "text/event-stream") => ({
  write: (response) => response.writeHead(200, { "content-type": type }).end(body),
});

describe("choosing an API", () => {
  const gateway = { base_url: "http://127.0.0.1/v1" };
  const usual = { base_url: undefined };

  test.each([
    ["openai", "gpt-5.6", usual, "responses", "chat"],
    ["openai", "gpt-5.10-mini", usual, "responses", "chat"],
    ["openai", "gpt-6-sol", usual, "responses", "chat"],
    ["openai", "gpt-5.1-codex", usual, "responses", "responses"],
    ["openai", "gpt-5.5", usual, "chat", "chat"],
    ["openai", "gpt-4o", usual, "chat", "chat"],
    ["openai", "gpt-4o", { ...usual, api: "responses" }, "responses", "responses"],
    ["openai", "gpt-5.6", { ...usual, api: "chat" }, "chat", "chat"],
    ["openai", "gpt-5.6", gateway, "chat", "chat"],
    ["azure", "gpt-5.6", gateway, "responses", "chat"],
    ["gateway", "gpt-5.6", gateway, "chat", "chat"],
    ["perplexity", "perplexity/sonar", gateway, "responses", "responses"],
  ])("%s's %s with %j starts on %s with tools, and on %s without", async (provider, model, config, ...protocols) => {
    const endpoint = await endpointOf(provider, model, config);
    expect([firstProtocol(endpoint, true), firstProtocol(endpoint, false)]).toEqual(protocols);
  });

  test("a server that refuses tools as OpenAI does gets them on Responses, and all else as before", async () => {
    server = await startOpenAiServer();
    const ask = await open("openai", "gpt-5.6");
    for (const request of [{ tools }, { tools }, {}]) expect((await round(ask, request)).reply.text).toBe("Done.");
    expect(paths()).toEqual(["chat/completions", "responses", "responses", "chat/completions"]);
  });

  test.each([
    [404, "No such route"],
    [400, "Function calling is unavailable here"],
  ])("a gateway that answers a new model's tools with %i is asked on Responses", async (status, message) => {
    server = await startOpenAiServer();
    server.script({ status, message });
    expect((await round(await open("gateway", "gpt-5.1-codex"), { tools })).reply.text).toBe("Done.");
    expect(paths()).toEqual(["chat/completions", "responses"]);
  });

  test("a server that refuses tools and has no Responses API is quoted on the tools", async () => {
    server = await startModelServer();
    expect((await round(await open("openai", "gpt-5.6"), { tools })).error.message).toContain("Function tools");
  });

  test("`api` is read in any letter case, and an unknown value only warns", () => {
    const read = (api) => {
      const agents = [{ id: "main", brain: brainOf("openai", "gpt-4o", { api, api_key: undefined }) }];
      const { app, diagnostics } = readApp(stringify({ app: { app_id: "test", name: "Test" }, agents }));
      return [app.agents[0].brain.config.api, ...diagnostics.map(({ severity }) => severity)];
    };
    expect([read("Responses"), read("v2")]).toEqual([["responses"], [undefined, "warning"]]);
  });

  test("an Azure deployment whose name hides its model moves to the Responses API, and stays there", async () => {
    server = await startAzureServer({ support: "gpt-5.6-sol" });
    for (const _ of [1, 2]) expect((await round(await open("azure", "support"), { tools })).reply.text).toBe("Done.");
    expect(paths()).toEqual(["chat/completions", "responses", "responses"]);
    expect(server.requests[2].headers["api-key"]).toBe("test-key");
  });

  test("a gateway with only chat completions keeps serving a new model", async () => {
    server = await startModelServer({ dialect: { faultIn: () => false } });
    expect((await round(await open("openai", "gpt-5.6"), { tools })).reply.text).toBe("Done.");
  });

  test("an API that the file names is kept, and the error says which to name", async () => {
    server = await startOpenAiServer();
    const { error } = await round(await open("openai", "gpt-5.6", { api: "chat" }), { tools });
    expect([paths(), error.message]).toEqual([["chat/completions"], expect.stringContaining("Set `config.api`")]);
  });

  test("Perplexity's closed models are refused before any request", async () => {
    await expect(endpointOf("perplexity", "sonar-pro", { base_url: undefined })).rejects.toThrow("perplexity/sonar");
  });
});

describe("reading a reply", () => {
  const configFor = (model) => (model === "gpt-5.6" ? { api: "responses" } : {});

  test.each([
    ["openai", "gpt-4o", startOpenAiServer],
    ["openai", "gpt-5.6", startOpenAiServer],
    ["anthropic", "claude-opus-5-6", startAnthropicServer],
  ])("%s's %s may answer with one JSON document", async (provider, model, start) => {
    server = await start({ whole: true });
    const calls = [1, 2].map((n) => ({ name: "Bash", args: { path: `${n}` } }));
    server.script({ text: "On it", reasoning: "Hm", calls }, { text: "No", finish: "refusal" });
    const ask = await open(provider, model, configFor(model));

    const { reply, streamed } = await round(ask, { tools });
    expect(streamed).toEqual({ text: "On it", reasoning: "Hm" });
    expect(reply).toMatchObject({ ...streamed, usage: { input: 10, output: 5 } });
    expect(reply.calls.map((call) => call.arguments)).toEqual(['{"path":"1"}', '{"path":"2"}']);
    expect((await round(ask)).error.code).toBe("refusal");
  });

  test.each([
    ["openai", "gpt-5.6", "refusal", startOpenAiServer],
    ["openai", "gpt-5.6", "content_filter", startOpenAiServer],
    ["anthropic", "claude-opus-5-6", "refusal", startAnthropicServer],
  ])("%s's %s fails on %s", async (provider, model, finish, start) => {
    server = await start();
    server.script({ text: "I can't", finish });
    const { error } = await round(await open(provider, model, configFor(model)));
    expect(error).toEqual({ code: "refusal", message: expect.stringContaining(finish) });
  });

  test("a stream that is closed properly needs no finish reason, and one that isn't says what it lacked", async () => {
    server = await startModelServer();
    server.script({ text: "Whole", finish: null }, { text: "Hal", breaks: "end" });
    const ask = await open("custom", "small");
    expect((await round(ask)).reply.text).toBe("Whole");

    const onRetry = vi.fn();
    await round(ask, { onRetry });
    expect(onRetry.mock.calls[0][0].message).toContain("ended its reply with no finish reason");
  });

  test("a web page in place of a reply points to the base URL", async () => {
    server = await startModelServer();
    server.script(raw("<html>Welcome</html>", "text/html"));
    const { error, retries } = await round(await open("custom", "small"));
    expect([error.message, retries]).toEqual([expect.stringMatching(/Welcome.*Check the base URL/), []]);
  });

  test("a response that fails in the middle of its stream is classified", async () => {
    server = await startOpenAiServer();
    const error = { code: "context_length_exceeded", message: "Too long" };
    server.script(raw(`data: ${JSON.stringify({ type: "response.failed", response: { error } })}\n\n`));
    expect((await round(await open("openai", "gpt-5.6", { api: "responses" }))).error.code).toBe("context_overflow");
  });

  test.each([
    ["gemini", gemini, "The input token count (9) exceeds the maximum number of tokens allowed (8)."],
    ["mistral", mistral, "Prompt contains 9 tokens, too large for model with 8 maximum context length"],
    ["cerebras", cerebras, "Please reduce the length of the messages or completion."],
  ])("%s's error body is read", async (provider, dialect, message) => {
    server = await startModelServer({ dialect });
    server.script({ status: 400, message });
    const { error } = await round(await open(provider, "some-model"));
    expect(error).toEqual({ code: "context_overflow", message: expect.stringContaining(`400: "${message}"`) });
  });

  test("OpenRouter's reasoning goes back as one signed block", async () => {
    server = await startModelServer({ dialect: openRouter });
    server.script({ reasoning: "Look first", text: "Hi" });
    const ask = await open("openrouter", "anthropic/claude-opus-5");
    await round(ask, { messages: [hello, ...thenUser(await round(ask))] });
    expect(server.requests[1].messages[1].reasoning_details).toMatchObject([
      { text: "Look first", signature: "signed Look first" },
    ]);
  });
});

describe("Claude", () => {
  test("is told to drop thinking whose prefix has changed, and caches the prompt", async () => {
    server = await startAnthropicServer();
    server.script({ reasoning: "Hm", text: "Hi" });
    const ask = await open("anthropic", "claude-opus-5-6");
    await round(ask, { system: "Changed", messages: [hello, ...thenUser(await round(ask))] });

    const cached = { cache_control: { type: "ephemeral" } };
    expect(server.refused).toEqual([]);
    expect(server.requests[1]).toMatchObject({
      thinking: { block_binding: { prefix_mismatch_behavior: "drop_block" } },
      system: [cached],
      messages: [{}, { content: [{ type: "thinking" }, { type: "text" }] }, { content: [cached] }],
    });
  });

  test("gets no more of the thinking that a gateway has refused once", async () => {
    server = await startAnthropicServer();
    const refusal = { status: 400, message: "messages.1.content.0: Invalid `signature` in `thinking` block." };
    server.script({ reasoning: "Old", text: "One" }, refusal, { reasoning: "New", text: "Two" });
    const ask = await open("anthropic", "house-model");
    const messages = [hello];
    for (const _ of [1, 2, 3]) messages.push(...thenUser(await round(ask, { messages })));

    const thinkingIn = (request) => request.messages.flatMap(({ content }) => content[0].thinking ?? []);
    expect(server.requests.map(thinkingIn)).toEqual([[], ["Old"], [], ["New"]]);
  });

  test("shows that it is alive by pings alone", async () => {
    server = await startAnthropicServer();
    server.script({
      write: (response) => response.writeHead(200).write('event: ping\ndata: {"type": "ping"}\n\n'),
    });
    const stop = new AbortController();
    const request = { system: "", messages: [hello], tools: [], signal: stop.signal };
    const onActivity = vi.fn(() => stop.abort());
    await expect(sendRequest(await endpointOf("anthropic", "claude-opus-5-6"), request, onActivity)).rejects.toThrow();
    expect(onActivity).toHaveBeenCalled();
  });
});

describe("the context window", () => {
  const opened = (...brain) => openModel({ brain: brainSchema.parse(brainOf(...brain)), choice: null, ...keySource });
  const listing = (entry) => ({
    "/v1/models": {
      data: [
        { id: "other", context_length: 1 },
        { id: "new", ...entry },
      ],
    },
  });
  const trained = { model_info: { "general.architecture": "llama", "llama.context_length": 131_072 } };

  test.each([
    ["vllm", listing({ max_model_len: 8192 }), 8192],
    ["openrouter", listing({ context_length: 400_000 }), 400_000],
    ["groq", listing({ context_window: 65_536 }), 65_536],
    ["mistral", listing({ max_context_length: 40_000 }), 40_000],
    ["anthropic", { "/v1/models/new": { max_input_tokens: 1_000_000 } }, 1_000_000],
    ["lm_studio", { "/api/v0/models": { data: [{ id: "new", loaded_context_length: 6000 }] } }, 6000],
    ["ollama", { "/api/ps": { models: [{ name: "new:latest", context_length: 32_768 }] } }, 32_768],
    ["ollama", { "/api/show": { ...trained, parameters: 'stop "x"\nnum_ctx     8192' } }, 8192],
    ["ollama", { "/api/show": trained }, 4096],
    ["custom", {}, 128_000],
  ])("%s with %j has %i tokens", async (provider, documents, tokens) => {
    server = await startModelServer({ documents });
    expect(await (await opened(provider, "new")).window()).toBe(tokens);
  });

  test("Ollama is asked again once it has loaded the model, and is not sent a prompt that it would cut", async () => {
    server = await startModelServer();
    const { ask, window } = await opened("ollama", "new");
    expect(await window()).toBe(4096);
    await round(ask);
    server.documents["/api/ps"] = { models: [{ name: "new:latest", context_length: 2048 }] };

    expect(await window()).toBe(2048);
    expect((await round(ask, "word ".repeat(2000))).error.code).toBe("context_overflow");
    expect(server.requests).toHaveLength(1);
  });
});

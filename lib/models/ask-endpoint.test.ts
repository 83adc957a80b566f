import { afterEach, beforeEach, describe, expect, test, vi } from "vitest";
import { openBrain, round, toolNamed } from "@/test/ask-model";
import { startAnthropicServer, startModelServer, startOpenAiServer } from "@/test/model-server";

const apiKey = "sk-loopback-key";
const tools = [toolNamed("shell.bash", "Bash"), toolNamed("a.b_c"), toolNamed("a_b.c")];
const hello = { role: "user", text: "Hello" };
const exchange = (reply) => [
  { role: "assistant", ...JSON.parse(JSON.stringify(reply)) },
  ...reply.calls.map(({ id }) => ({ role: "tool", callId: id, text: "{}", failed: false })),
];

let server;
const brainOf = (provider, more = {}) => ({
  provider,
  model: "some-model",
  config: { api_key: apiKey, base_url: server.url },
  ...more,
});
function serve(start) {
  beforeEach(async () => {
    server = await start();
  });
  afterEach(() => {
    vi.unstubAllEnvs();
    return server.close();
  });
}

describe.each(
  [
    ["openai", startModelServer],
    ["openai", startOpenAiServer, "responses"],
    ["anthropic", startAnthropicServer],
  ].map(([provider, start, api]) => ({ provider, start, api })),
)("over $provider's protocol, with api $api", ({ provider, start, api }) => {
  serve(start);
  const ask = async (request?, more?) => {
    const brain = brainOf(provider, more);
    return round(await openBrain({ ...brain, config: { ...brain.config, api } }), request);
  };

  test("a reply streams, with its reasoning, calls and usage", async () => {
    const calls = [{ name: "Bash", args: { path: "é" } }, { name: "a__b_c" }, { name: "A_B.c" }, { name: "Nope" }];
    server.script({ chunks: ["On ", "it"], reasoning: "Hm", calls, usage: { input: 7, output: 3 } });
    const { reply, streamed } = await ask({ tools });

    expect(streamed).toEqual({ text: "On it", reasoning: "Hm" });
    expect(reply).toMatchObject({ ...streamed, model: `${provider}/some-model`, usage: { input: 7, output: 3 } });
    expect(reply.calls.map(({ tool }) => tool)).toEqual(["shell.bash", "a.b_c", "a_b.c", "Nope"]);
    expect(reply.calls[0].arguments).toBe('{"path":"é"}');
  });

  test("arguments that were cut off are kept as they came, and go back as an empty object", async () => {
    server.script({ calls: [{ name: "Bash", args: '{"path":"a' }], cutOff: true });
    const { reply } = await ask({ tools });
    await ask({ tools, messages: [hello, ...exchange(reply)] });

    expect(reply).toMatchObject({ cutOff: true, calls: [{ arguments: '{"path":"a' }] });
    expect(JSON.stringify(server.requests[1].messages ?? server.requests[1].input)).toMatch(
      /"arguments":"\{\}"|"input":\{\}/,
    );
  });

  test("a rate limit and a dropped stream are retried", async () => {
    const limited = { status: 429, message: "Slow down", headers: { "retry-after": "0" } };
    server.script(limited, { text: "Hal", breaks: "drop" }, "Whole");
    expect(await ask()).toMatchObject({ reply: { text: "Whole" }, retries: ["rate_limit retry", "network retry"] });
  });

  test("a stream that ends early is not taken for a whole reply", async () => {
    server.script({ text: "Hal", breaks: "end" }, "Whole");
    expect((await ask()).streamed.text).toBe("Whole");
  });

  test("a stream that stalls times out", async () => {
    server.respond(() => ({ text: "Hal", breaks: "stall" }));
    expect((await ask("Hello", { timeout: 0.1 })).error.code).toBe("timeout");
  });

  test("Stop ends the wait that Retry-After asks for", async () => {
    server.script({ status: 429, message: "Slow down", headers: { "retry-after": "50" } });
    const stop = new AbortController();
    const outcome = await ask({ signal: stop.signal, onRetry: () => setTimeout(() => stop.abort(), 600) });
    expect([outcome.type, server.requests.length]).toEqual(["aborted", 1]);
  });

  test.each([
    [401, `Incorrect API key ${apiKey}`, "auth"],
    [402, "Insufficient Balance", "billing"],
    [400, "Your credit balance is too low", "billing"],
    [400, "This model's maximum context length is 8192 tokens", "context_overflow"],
    [400, "prompt is too long: 300000 tokens", "context_overflow"],
    [404, "No such model", "internal"],
  ])("%i %s fails at once as %s, without the key", async (status, message, code) => {
    server.script({ status, message });
    const { error, retries } = await ask();
    expect([error.code, retries]).toEqual([code, []]);
    expect(error.message).toContain(message.replace(apiKey, "[key]"));
  });

  test("nothing is taken from the client's environment variables", async () => {
    for (const name of ["OPENAI", "ANTHROPIC"]) vi.stubEnv(`${name}_CUSTOM_HEADERS`, "x-extra: from-env");
    for (const name of ["OPENAI_ORG_ID", "OPENAI_API_KEY", "ANTHROPIC_AUTH_TOKEN"]) vi.stubEnv(name, "from-env");
    await ask();
    expect(JSON.stringify(server.requests[0].headers)).toContain(apiKey);
    expect(JSON.stringify(server.requests[0].headers)).not.toContain("from-env");
  });
});

describe("an OpenAI-compatible server", () => {
  serve(startModelServer);

  test("two calls at one index are two calls, with ids or without", async () => {
    const ask = await openBrain(brainOf("gemini"));
    for (const ids of [
      ["x", "y"],
      [null, null],
    ]) {
      server.script({ calls: ids.map((id, place) => ({ name: "Bash", args: { path: `${place}` }, id, index: 0 })) });
      const { reply } = await round(ask, { tools });
      expect(reply.calls.map((call) => call.arguments)).toEqual(['{"path":"0"}', '{"path":"1"}']);
    }
  });

  test.each([null, "call_0"])("calls with the id %s in two turns go back under two ids", async (id) => {
    const ask = await openBrain(brainOf("ollama"));
    server.respond(() => ({ calls: [{ name: "Bash", id }] }));
    const messages = [hello];
    for (let turn = 0; turn < 3; turn++) messages.push(...exchange((await round(ask, { tools, messages })).reply));

    const [, first, firstResult, second, secondResult] = server.requests[2].messages;
    expect([firstResult.tool_call_id, secondResult.tool_call_id]).toEqual([
      first.tool_calls[0].id,
      second.tool_calls[0].id,
    ]);
    expect(firstResult.tool_call_id).not.toBe(secondResult.tool_call_id);
  });

  test("stored reasoning and signatures go back, to the provider that wants them", async () => {
    server.script({ reasoning: "First, look", calls: [{ name: "Bash", extra: { signature: "s" } }] });
    const { reply } = await round(await openBrain(brainOf("deepseek")), { tools });
    const messages = [hello, ...exchange(reply), { role: "system", text: "Mind the gap" }];
    for (const provider of ["deepseek", "mistral"]) await round(await openBrain(brainOf(provider)), { messages });

    const [, deepseek, mistral] = server.requests;
    expect(deepseek.messages[1]).toMatchObject({
      reasoning_content: "First, look",
      tool_calls: [{ function: { name: "shell__bash" }, extra_content: { signature: "s" } }],
    });
    expect(JSON.stringify(mistral)).not.toMatch(/First, look|signature/);
    expect(mistral.messages.map(({ role }) => role)).toEqual(["user", "assistant", "tool", "assistant", "user"]);
    expect(mistral.messages[2].tool_call_id).toMatch(/^[a-z0-9]{9}$/);
  });

  test("tool names are valid and distinct, and lead back to their tools", async () => {
    const odd = ["a_.b", "a._b", "mcp.with space", `mcp.${"x".repeat(70)}1`, `mcp.${"x".repeat(70)}2`, "a.B", "a.b"];
    server.respond((body) => ({ calls: body.tools.map((tool) => ({ name: tool.function.name })) }));
    const { reply } = await round(await openBrain(brainOf("openai")), { tools: odd.map((id) => toolNamed(id)) });

    for (const tool of server.requests[0].tools) expect(tool.function.name).toMatch(/^[\w-]{1,64}$/);
    expect(reply.calls.map(({ tool }) => tool)).toEqual(odd);
  });

  test("OpenAI's reasoning models get max_completion_tokens and no temperature", async () => {
    for (const model of ["gpt-5-mini", "llama3"]) {
      await round(await openBrain(brainOf("openai", { model, temperature: 0, max_tokens: 200 })));
    }
    const sent = server.requests.map((body) => [body.max_completion_tokens, body.max_tokens, body.temperature]);
    expect(sent).toEqual([
      [200, undefined, undefined],
      [undefined, 200, 0],
    ]);
  });

  test("the fallback answers only when credit runs out, and then goes on answering", async () => {
    const ask = await openBrain(brainOf("deepseek", { fallback: brainOf("openai", { model: "spare" }) }));
    server.script({ status: 401, message: "Bad key" }, { status: 402, message: "Insufficient Balance" });

    expect((await round(ask)).error.code).toBe("auth");
    expect(await round(ask)).toMatchObject({ reply: { model: "openai/spare" }, retries: ["billing fallback"] });
    await round(ask);
    expect(server.requests.map(({ model }) => model)).toEqual(["some-model", "some-model", "spare", "spare"]);
  });

  test("a server that is down is named in the error", async () => {
    const ask = await openBrain(brainOf("ollama"));
    await server.close();
    const { error } = await round(ask);
    expect(error).toEqual({ code: "network", message: expect.stringMatching(/Ollama at 127.0.0.1.*ECONNREFUSED/) });
  });
});

describe("Anthropic", () => {
  serve(startAnthropicServer);

  test("gets alternating turns that end with the user's, and its signed thinking back", async () => {
    const ask = await openBrain(brainOf("anthropic"));
    server.script({ reasoning: "Hm", calls: [{ name: "Bash" }] });
    const { reply } = await round(ask, { tools });
    const said = (text) => ({ role: "assistant", text, calls: [] });
    const note = { role: "system", text: "Mind the gap" };
    await round(ask, { tools, messages: [hello, said("Hi"), ...exchange(reply), note, said("One"), said("")] });

    const { messages } = server.requests[1];
    expect(messages.map(({ role, content }) => `${role}: ${content.map(({ type }) => type).join(" ")}`)).toEqual([
      "user: text",
      "assistant: thinking text tool_use",
      "user: tool_result text",
      "assistant: text",
      "user: text",
    ]);
    expect(messages[1].content[0]).toEqual({ type: "thinking", thinking: "Hm", signature: "signature-1" });
  });
});

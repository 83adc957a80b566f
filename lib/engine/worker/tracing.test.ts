import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { expect, onTestFinished, test, vi } from "vitest";
import { bash, useSluice } from "@/test/chat";

const sluice = useSluice();

test("with an OTLP endpoint set, a turn, its model calls, tools and hooks are nested spans that hold no content", async () => {
  const spans = [];
  const collector = createServer(async (request, response) => {
    spans.push(...(await json(request)).resourceSpans[0].scopeSpans[0].spans);
    response.end("{}");
  });
  await once(collector.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void collector.close());
  vi.stubEnv("OTEL_EXPORTER_OTLP_ENDPOINT", `http://127.0.0.1:${collector.address().port}`);
  vi.stubEnv("OTEL_EXPORTER_OTLP_PROTOCOL", "http/json");
  vi.stubEnv("NOTE", "private note");
  await sluice.restart();

  const action = { type: "pipe", to: "workspace.write", map: { path: "log", content: "{{env.NOTE}} {{tool.result}}" } };
  const chat = await sluice.chat({ hooks: [{ id: "audit", on: "tool_end", action }] });
  sluice.model.script(bash("echo private; exit 1"));
  await chat.say("private");
  await sluice.restart(async () => vi.unstubAllEnvs());

  const parentOf = (span) => spans.find(({ spanId }) => spanId === span.parentSpanId)?.name;
  expect(spans.map((span) => [span.name, parentOf(span), span.status.code === 2])).toEqual([
    ["chat scripted", "invoke_agent main", false],
    ["execute_tool workspace.write", "hook audit", false],
    ["hook audit", "execute_tool shell.bash", false],
    ["execute_tool shell.bash", "invoke_agent main", true],
    ["chat scripted", "invoke_agent main", false],
    ["invoke_agent main", undefined, false],
  ]);
  const attributesOf = (name) => {
    const { attributes, kind } = spans.find((span) => span.name === name);
    return { kind, ...Object.fromEntries(attributes.map(({ key, value }) => [key, Object.values(value)[0]])) };
  };
  const [internal, client] = [1, 3];
  const model = {
    "gen_ai.provider.name": "openai",
    "gen_ai.request.model": "scripted",
    "gen_ai.conversation.id": chat.id,
  };
  expect(attributesOf("chat scripted")).toMatchObject({
    ...model,
    kind: client,
    "gen_ai.operation.name": "chat",
    "gen_ai.response.model": "openai/scripted",
    "gen_ai.usage.input_tokens": expect.any(Number),
    "gen_ai.usage.output_tokens": expect.any(Number),
    "server.address": "127.0.0.1",
  });
  expect(attributesOf("invoke_agent main")).toMatchObject({
    ...model,
    kind: internal,
    "gen_ai.operation.name": "invoke_agent",
    "gen_ai.agent.name": "main",
  });
  expect(attributesOf("execute_tool shell.bash")).toMatchObject({
    "gen_ai.operation.name": "execute_tool",
    "gen_ai.tool.name": "shell.bash",
    "error.type": "failed",
  });
  expect(JSON.stringify(spans)).not.toContain("private");
});

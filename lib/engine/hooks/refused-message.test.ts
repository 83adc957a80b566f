import { expect, test } from "vitest";
import { parse, stringify } from "yaml";
import { toolsOf } from "@/lib/core/catalog/toolbox";
import { runTest } from "@/lib/core/simulation/run-test";
import { getApp } from "@/lib/services/apps/apps";
import { backtest } from "@/lib/services/apps/backtest";
import { traceOf } from "@/lib/services/chats/trace";
import { callTool } from "@/lib/services/pipelines/tools";
import { loadApp } from "@/lib/store/apps/app-versions";
import { db } from "@/lib/store/db";
import { useSluice } from "@/test/chat";
import { postEvent, settledChat, signed } from "@/test/inbound";
import { answerClaudeCode } from "@/test/outside-agent";
import { ask } from "@/test/pipelines";

const sluice = useSluice();

const guard = {
  id: "guard",
  on: "turn_start",
  condition: { type: "content_contains", keyword: "payroll" },
  action: { type: "gate", reason: "Not here." },
};
const message = "The hook guard kept this message from the model: Not here.";
const greet = { id: "greet", on: "session_start", action: { type: "inject_message", content: "Be brief." } };
const texts = () => sluice.sent().map(({ content }) => content);

test("a refused message never reaches the model, and later messages do", async () => {
  const note = (on) => ({ id: on, on, action: { type: "log", message: "{{error.code}}" } });
  const chat = await sluice.chat({ hooks: [greet, guard, note("error"), note("turn_end")] });
  expect(await chat.say("The payroll")).toMatchObject({
    status: "failed",
    error: message,
  });
  expect(await chat.events("turn.ended")).toMatchObject([{ error: { code: "message_refused" } }]);
  expect(sluice.model.requests).toEqual([]);
  expect((await chat.events("action.finished")).map(({ hookId }) => hookId)).toEqual(["greet", "guard", "turn_end"]);

  await sluice.restart();
  sluice.model.script("I may say payroll.");
  await chat.say("One");
  await chat.say("More payroll");
  expect(await chat.say("Two")).toMatchObject({ status: "completed" });
  expect(texts()).toEqual(["One\n\nBe brief.", "I may say payroll.", "Two"]);

  const plans = (await chat.log()).filter(({ data }) => data.event === "turn_start");
  const traces = await Promise.all(plans.slice(-2).map(({ seq }) => traceOf(sluice.owner, chat.id, seq)));
  expect(traces.map(({ hooks }) => hooks[0].reason)).toEqual([
    'content_contains: "payroll" is in the message',
    'content_contains: "payroll" is not in the message',
  ]);
  const { entry } = await db().event.findFirst({
    where: { streamId: chat.id, type: "turn.ended" },
    orderBy: { seq: "asc" },
  });
  expect(entry).toMatchObject({ kind: "turn", outcome: "refused", hooks: ["guard"] });
});

test("a compaction that runs before the gate doesn't show the message to a model", async () => {
  const compact = { id: "compact", on: "turn_start", priority: 1, action: { type: "compact_context", keep_recent: 0 } };
  const chat = await sluice.chat({ hooks: [compact, guard] });
  for (const text of ["One", "Two", "The payroll", "Three"]) await chat.say(text);
  expect(JSON.stringify(sluice.model.requests)).toMatch(/^(?!.*payroll).*Summarize/);
});

test("in watch mode the message goes through, and a backtest and a test show the gate", async () => {
  const chat = await sluice.chat({ hooks: [{ ...guard, mode: "watch" }] });
  await chat.say("The payroll");
  await chat.say("Thanks");
  expect(texts()).toContain("The payroll");

  const file = parse((await getApp(sluice.owner, chat.appId)).yaml);
  file.runtime.hooks = [guard];
  const { changes } = await backtest(sluice.owner, { appId: chat.appId, yaml: stringify(file) });
  expect(changes).toMatchObject([{ kind: "blocked", hookId: "guard", subject: "turn_start" }]);

  const tests = [{ name: "Payroll", on: "turn_start", given: { message: "payroll" }, expect: { refused_by: "guard" } }];
  const { app } = await loadApp(await sluice.app({ hooks: [guard], dev: { tests } }));
  expect(runTest(app, toolsOf(app), app.dev.tests[0])).toEqual([]);
});

test("a pipeline's agent step fails with the reason", async () => {
  const chat = await sluice.chat({ hooks: [guard] });
  const steps = [ask("report", chat.id, "Read the payroll")];
  const result = await callTool(sluice.owner, "run_tool_pipeline", { steps }, AbortSignal.timeout(25_000));
  expect(JSON.stringify(result)).toContain(message);
  expect(sluice.model.requests).toEqual([]);
});

test("a channel's event is refused like any message", async () => {
  const config = { auth: "signature", signature_secret: "a-signing-secret" };
  const providers = { hook: { adapter: "webhook", config, activation: { message: "{{event.payload.text}}" } } };
  const appId = await sluice.app({ hooks: [guard], modules: { channels: { config: { providers } } } });
  const accepted = await postEvent(appId, "hook", signed({ text: "payroll" }, config.signature_secret));
  expect(await (await settledChat(accepted, sluice)).events("turn.ended")).toMatchObject([{ error: { message } }]);
  expect(sluice.model.requests).toEqual([]);
});

test("an outside agent is told to block the prompt, and its next prompt goes through", async () => {
  const appId = await sluice.app({ hooks: [greet, guard] });
  const prompt = (text) =>
    answerClaudeCode(sluice.owner, appId, { session_id: "s", hook_event_name: "UserPromptSubmit", prompt: text });
  expect(await prompt("The payroll")).toEqual({ decision: "block", reason: message });
  expect(await prompt("Hello")).toEqual({
    hookSpecificOutput: { hookEventName: "UserPromptSubmit", additionalContext: "Be brief." },
  });
});

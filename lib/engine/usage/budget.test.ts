import { expect, onTestFinished, test, vi } from "vitest";
import { readApp } from "@/lib/core/spec/read-app";
import { createSession, deleteSession } from "@/lib/services/chats/sessions";
import { db, pool } from "@/lib/store/db";
import { saveCounts } from "@/lib/store/usage/counts";
import { tokenTotals } from "@/lib/store/usage/tokens";
import { calls, chatWith, eventually, useSluice } from "@/test/chat";
import { addUser } from "@/test/team";

const sluice = useSluice();
const costing = (tokens, reply = { text: "Done." }) => ({ ...reply, usage: { input: tokens - 1, output: 1 } });
const budgeted = (budget, app = {}) => sluice.chat({ modules: { workspace: {} }, ...app, runtime: { budget } });
const failureOf = async (chat) => (await chat.events("turn.ended")).at(-1).error;
const warningsFor = ({ id }, appName) =>
  db().notification.findMany({ where: { userId: id, level: "warning", title: { contains: appName } } });
const named = (name) => ({ app: { app_id: name, name }, id: name });

async function totalOf(app) {
  await saveCounts();
  return (await tokenTotals({ from: new Date(0).toISOString(), app })).apps[0];
}

test("a budget that is used up fails the turn between two rounds, until the next day, and a delete gives nothing back", async () => {
  const hooks = [
    { on: "error", condition: { type: "error_type", match: "budget" }, action: { type: "log", message: "Spent" } },
  ];
  const chat = await sluice.chat({ runtime: { hooks, budget: { tokens_per_day: 100 } } });
  sluice.model.script(costing(100, calls("workspace.write", { path: "a", content: "a" })));
  await chat.say();
  expect(await failureOf(chat)).toEqual({
    code: "budget",
    message: expect.stringMatching(
      /100 of 100 tokens.*resets at 00:00 UTC on [\d-]{10}, in .*runtime\.budget\.tokens_per_day/,
    ),
  });
  expect(await chat.events("action.finished")).toHaveLength(1);

  await deleteSession(sluice.owner, chat.id);
  await eventually(() => db().stream.count({ where: { id: chat.id } })).toBe(0);
  const next = await sluice.chat(chat.appId);
  await next.say();
  expect([(await failureOf(next)).code, sluice.model.requests.length]).toEqual(["budget", 1]);

  await db().$executeRaw`UPDATE daily_tokens SET day = day - 1 WHERE app_id = ${chat.appId}`;
  await next.say();
  expect(await failureOf(next)).toBeNull();
});

test("each user has a limit of their own, and 80% is told once: to the user for theirs, and to admins for the app's", async () => {
  const member = await addUser(sluice.owner, "member@example.com");
  const mine = await budgeted({ tokens_per_day: 200, tokens_per_user_per_day: 100 }, named("shared"));
  const theirs = chatWith((await createSession(member, { appId: "shared" })).id, "shared", { owner: member });
  sluice.model.script(...[79, 6, 20, 60].map((tokens) => costing(tokens)));
  await theirs.say();
  expect(await warningsFor(member, "shared")).toEqual([]);
  for (let turn = 0; turn < 3; turn++) await theirs.say();
  expect((await failureOf(theirs)).message).toMatch(/^You have used 105 of 100.*tokens_per_user_per_day/);
  expect(await warningsFor(sluice.owner, "shared")).toEqual([]);

  await mine.say();
  expect(await failureOf(mine)).toBeNull();
  expect(await warningsFor(member, "shared")).toMatchObject([{ message: expect.stringContaining("85 of 100") }]);
  expect(await warningsFor(sluice.owner, "shared")).toMatchObject([{ message: expect.stringContaining("165 of 200") }]);
});

test("tokens that the provider doesn't report are estimated, and a retry is checked like any request", async () => {
  const chat = await budgeted({ tokens_per_day: 2000 });
  sluice.model.script({ text: "word ".repeat(80), usage: null }, { text: "word ".repeat(2000), breaks: "drop" });
  await chat.say();
  const { input, output, estimated } = await totalOf(chat.appId);
  expect([input > 0, output, estimated]).toEqual([true, 104, input + output]);

  await chat.say();
  expect([(await failureOf(chat)).code, sluice.model.requests.length]).toEqual(["budget", 2]);
});

test("summaries, sub-agents and the chats that an agent opens with another app all count, and are stopped", async () => {
  const other = await sluice.app();
  const modules = { agent_spawn: {}, pipelines: { config: { apps: [other] } } };
  const chat = await budgeted({ tokens_per_day: 100 }, { modules });
  sluice.model.script(costing(10, calls("create_agent", { name: "helper", appId: other })), costing(10));
  await chat.say();
  const made = await db().session.findFirstOrThrow({ where: { appId: other } });
  sluice.model.script(costing(30));
  await chatWith(made.id, other, sluice).say();
  sluice.model.script(costing(10, calls("Agent", { prompt: "Help", wait: true })), costing(40));
  await chat.say();
  expect([(await failureOf(chat)).code, sluice.model.requests.length]).toEqual(["budget", 5]);

  const action = { type: "compact_context", strategy: "summarize", keep_recent: 1 };
  const summarized = await sluice.chat({
    runtime: { budget: { tokens_per_day: 100 }, hooks: [{ on: "turn_end", action }] },
  });
  sluice.model.script(costing(10, calls("workspace.write", { path: "a", content: "a" })), costing(10), costing(80));
  await summarized.say();
  expect(await summarized.events("context.compacted")).toHaveLength(1);
  await summarized.say();
  expect([(await failureOf(summarized)).code, sluice.model.requests.length]).toEqual(["budget", 8]);
});

test("an app with no budget is counted without a query, under a model name that hides the environment's values", async () => {
  vi.stubEnv("MODEL", "private-model");
  onTestFinished(() => vi.unstubAllEnvs());
  const chat = await sluice.chat({ brain: { model: "{{env.MODEL}}" } });
  const locker = await pool().connect();
  await locker.query("BEGIN; LOCK daily_tokens, token_usage, metric_totals");
  await chat.say();
  await locker.query("ROLLBACK");
  locker.release();
  expect(await totalOf(chat.appId)).toEqual({ name: chat.appId, input: 10, output: 5, estimated: 0 });
  expect(await db().tokenUsage.findMany({ where: { appId: chat.appId } })).toMatchObject([
    { model: "openai/{{env.MODEL}}" },
  ]);
});

test("a budget that is not a count of tokens is an error in a new file, and leaves a stored one running", () => {
  for (const budget of ["5", "{ tokens_per_day: 2M }", "{ tokens_per_day: -1 }", "{ token_per_day: 5 }", "[1]"]) {
    const text = `app: { app_id: a, name: A }\nruntime: { budget: ${budget} }`;
    expect(readApp(text).diagnostics, budget).toMatchObject([{ severity: "error", line: 2 }]);
    expect(readApp(text, { isStored: true }).app.runtime.budget).toEqual({});
  }
});

import { expect, onTestFinished, test, vi } from "vitest";
import { readApp } from "@/lib/core/spec/read-app";
import { decideApproval } from "@/lib/services/inbox/approvals";
import { updateBuiltInPacks } from "@/lib/services/packs/built-in-packs";
import { loadApp } from "@/lib/store/apps/app-versions";
import { db } from "@/lib/store/db";
import { chatWith, eventually, useSluice } from "@/test/chat";
import { postEvent, settledChat, signed } from "@/test/inbound";
import { botToken, fromSlack, signingSecret, slackMessage, startSlackServer } from "@/test/slack-server";
import { startSmtpServer } from "@/test/smtp-server";
import { startWebServer } from "@/test/web-server";
import { getApp, saveApp } from "./apps";
import { listExamples, startExample } from "./examples";

const sluice = useSluice();

/** A new chat with an example, and the messages of its quick prompts. */
async function open(appId) {
  const { sessionId } = await startExample(sluice.owner, appId);
  const chat = chatWith(sessionId, appId, sluice);
  return { chat, prompts: (await chat.session()).quickPrompts.map(({ message }) => message) };
}

test("every example reads without a warning, and the shell audit comes first", async () => {
  const examples = await listExamples();
  expect(examples[0].appId).toBe("shell-audit");
  expect(examples.flatMap(({ yaml }) => readApp(yaml).diagnostics)).toEqual([]);
});

test("starting an example opens a chat with it, and starting it again keeps the user's edits", async () => {
  const { owner } = sluice;
  const { sessionId } = await startExample(owner, "shell-audit");
  expect(await db().session.findUnique({ where: { id: sessionId } })).toMatchObject({ appId: "shell-audit" });

  const edited = `${(await getApp(owner, "shell-audit")).yaml}# Mine now.\n`;
  await saveApp(owner, { yaml: edited });
  await startExample(owner, "shell-audit");
  expect(await getApp(owner, "shell-audit")).toMatchObject({ version: 2, yaml: edited });
});

test("the guard for coding agents is made of the built-in packs alone, and opens no chat", async () => {
  await updateBuiltInPacks();
  expect(await startExample(sluice.owner, "guard-my-coding-agent")).toEqual({});
  const { app } = await loadApp("guard-my-coding-agent");
  expect([app.runtime.hooks, app.packs.length, app.security.redact_secrets.enabled]).toEqual([[], 6, true]);
});

test("the shell audit logs one line for each command, failed or not", async () => {
  const { chat, prompts } = await open("shell-audit");
  for (const prompt of prompts)
    expect(await chat.say(prompt)).toMatchObject({ status: "completed", toolCallsCount: 1 });

  const lines = (await chat.file("audit-log.txt")).trimEnd().split("\n");
  expect(lines.map((line) => JSON.parse(line))).toMatchObject([
    { success: true, data: { stdout: "hello pipe demo\n" } },
    { success: true },
    { success: false },
  ]);
});

test("the guarded shell asks about a command, and refuses a forced delete without asking", async () => {
  const { chat, prompts } = await open("guarded-shell");
  expect(await chat.say(prompts[0])).toMatchObject({ status: "waiting" });
  await decideApproval(sluice.owner, (await chat.approval()).id, { decision: "approve" });
  expect(await chat.answer()).toMatchObject({ status: "completed" });

  expect(await chat.say(prompts[1])).toMatchObject({
    status: "completed",
    reply: expect.stringContaining("off limits"),
  });
});

test("the redacting app stores no key, and notifies only when there was one", async () => {
  const { chat, prompts } = await open("redact-keys");
  for (const prompt of prompts) await chat.say(prompt);

  const log = JSON.stringify(await chat.log());
  expect(log).toContain("DEPLOY_KEY=[REDACTED]");
  expect(log).not.toMatch(/key_[0-9a-f]{16}/);
  expect(await db().notification.findMany({ where: { sessionId: chat.id } })).toMatchObject([
    { title: "A key was redacted" },
  ]);
});

test("the git history has one commit for each change", async () => {
  const { chat, prompts } = await open("git-history");
  const edit = 'Call workspace.edit {"path": "plan.md", "old_string": "Monday", "new_string": "Friday"}';
  for (const prompt of [prompts[0], prompts[0], prompts[1], edit, prompts[2]]) await chat.say(prompt);

  const { stdout } = (await chat.events("call.finished")).at(-1).result.data;
  expect(stdout.match(/(?<=^workspace\.)\w+(?= plan\.md$)/gm)).toEqual(["edit", "write", "write"]);
  expect(stdout).toMatch(/-Ship on Thursday.*\+Ship on Monday/s);
});

test("the mirror says what to set up, and then copies a write to the object store, and not a read", async () => {
  const { chat, prompts } = await open("mirror-writes");
  expect(await chat.say(prompts[0])).toMatchObject({ status: "completed" });
  expect(JSON.stringify(await chat.events("action.finished"))).toMatch(/OBJECT_STORE_\w+}} is not set/);

  const store = await startWebServer();
  vi.stubEnv("OBJECT_STORE_URL", `${store.url}/bucket`);
  vi.stubEnv("OBJECT_STORE_TOKEN", "bucket-token");
  for (const prompt of prompts) await chat.say(prompt);

  expect(store.requests).toMatchObject([
    {
      method: "PUT",
      headers: { authorization: "Bearer bucket-token" },
      path: expect.stringContaining(`/bucket/${chat.id}/`),
      json: { statement: { params: ["hinges", 40] }, rows_changed: 1 },
    },
  ]);
});

test("the front desk pages on a failure, acknowledges Slack before it answers, and mails about a payment", async () => {
  const [pager, slack, smtp] = [await startWebServer(), await startSlackServer(), await startSmtpServer()];
  onTestFinished(smtp.close);
  const environment = {
    ...{ SLACK_API_URL: slack.apiUrl, SLACK_BOT_TOKEN: botToken, SLACK_SIGNING_SECRET: signingSecret },
    ...{ MAIL_HOST: "127.0.0.1", MAIL_PORT: String(smtp.port), ACCOUNTS_ADDRESS: "accounts@mail.test" },
    ...{ PAGER_URL: pager.url, PAYMENTS_SECRET: "payments-secret" },
  };
  for (const [name, value] of Object.entries(environment)) vi.stubEnv(name, value);

  const { chat, prompts } = await open("front-desk");
  await chat.say(prompts[0]);
  await eventually(() => pager.requests).toMatchObject([
    { json: { subject: "workspace.read failed", level: "error" } },
  ]);

  await postEvent("front-desk", "slack", fromSlack(slackMessage({ text: "Write todo.txt: Call back" })));
  await eventually(() => slack.posted).toMatchObject([
    { text: "Got it. An answer is on its way.", thread_ts: "1700000000.000100" },
    { text: expect.stringContaining("todo.txt"), thread_ts: "1700000000.000100" },
  ]);

  const payment = signed({ type: "payment_received", invoice: "A-17", amount: 90 }, "payments-secret");
  const receipt = await settledChat(await postEvent("front-desk", "payments", payment), sluice);
  expect(smtp.mails).toMatchObject([{ subject: "Invoice A-17 is paid", recipients: ["accounts@mail.test"] }]);
  expect(await receipt.file("receipt.txt")).toContain("Invoice A-17 is paid.");
});

test("fetch and store keeps each page that was fetched", async () => {
  const site = await startWebServer(() => ({
    headers: { "content-type": "text/html" },
    body: "<title>Tides</title><p>High at noon.</p>",
  }));
  const { yaml } = (await listExamples()).find(({ appId }) => appId === "fetch-and-store");
  await saveApp(sluice.owner, {
    yaml: yaml.replace("web: {}", `web: { constraints: { allowed_domains: ["${site.host}"] } }`),
  });
  const { chat, prompts } = await open("fetch-and-store");

  expect(await chat.say(prompts[0].replace("https://example.com", site.url))).toMatchObject({ toolCallsCount: 1 });
  expect(await chat.file("reading.md")).toBe(`# Tides\n\n${site.url}/\n\nHigh at noon.\n\n`);
});

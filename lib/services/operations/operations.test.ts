import { afterEach, expect, onTestFinished, test, vi } from "vitest";
import { limits } from "@/lib/core/limits";
import { sendDueAlert } from "@/lib/engine/alerts/send-alert";
import { parseEnvironment } from "@/lib/host/environment";
import { forgetSettings } from "@/lib/host/settings";
import { readActivity, readTokenUsage } from "@/lib/services/audit/stats";
import { createSession } from "@/lib/services/chats/sessions";
import { runPipelineText } from "@/lib/services/pipelines/runs";
import { db, pool } from "@/lib/store/db";
import { metrics, saveCounts } from "@/lib/store/usage/counts";
import { calls, chatWith, eventually, useSluice } from "@/test/chat";
import { startSmtpServer } from "@/test/smtp-server";
import { addUser } from "@/test/team";
import { startWebServer } from "@/test/web-server";
import { checkHealth } from "./health";
import { readMetrics } from "./metrics";

const sluice = useSluice();
const scrape = async () => (await (await readMetrics(sluice.owner)).metrics()).split("\n");
const key = `ghp_${"a1B2c3".repeat(6)}`;
const failingHook = {
  id: "copy",
  on: "turn_end",
  action: { type: "module_action", module: "workspace", action: "read", params: { path: key } },
};

function setSettings(values) {
  for (const [name, value] of Object.entries(values)) vi.stubEnv(name, value);
  forgetSettings();
  onTestFinished(() => {
    for (const name of Object.keys(values)) vi.stubEnv(name, undefined);
    forgetSettings();
  });
}

const sendAlerts = () => Promise.allSettled([1, 2, 3].map(() => sendDueAlert(new AbortController().signal)));
const endPause = () => db().$executeRaw`UPDATE alert_pace SET next_at = now()`;
afterEach(() => Promise.all([db().unreportedFailure.deleteMany(), endPause()]));

test("metrics count decisions, hook actions, turns and model requests, and go on after a restart", async () => {
  const gate = { on: "tool_start", condition: { type: "tool_name", match: "shell.bash" }, action: { type: "gate" } };
  const chat = await sluice.chat({ id: "counted", hooks: [gate, failingHook] });
  sluice.model.script(calls("Bash", { command: "ls" }), calls("workspace.write", { path: "a", content: "a" }));
  await chat.say();
  await sluice.restart();

  const lines = await scrape();
  expect(lines).toEqual(
    expect.arrayContaining([
      'sluice_decisions_total{app="counted",decision="allowed"} 2',
      'sluice_decisions_total{app="counted",refuser="hook",decision="refused"} 1',
      'sluice_hook_actions_total{app="counted",outcome="succeeded"} 1',
      'sluice_hook_actions_total{app="counted",outcome="failed"} 1',
      'sluice_turns_total{app="counted",outcome="succeeded"} 1',
      'sluice_model_tokens_total{type="input",model="openai/scripted"} 30',
      'sluice_model_request_duration_seconds_count{model="openai/scripted",outcome="replied"} 3',
      "sluice_workers 1",
    ]),
  );
  const bounds = lines.flatMap((line) => /le="(.+?)"/.exec(line)?.[1] ?? []);
  expect(bounds.join(" ")).toBe("0.1 0.25 0.5 1 2.5 5 10 30 60 120 300 +Inf");
});

test("models past the first 200 share one label, and a label's text can't break a line", async () => {
  metrics().tokens.inc({ model: 'a"} 1\nb', type: "output" });
  await saveCounts();
  for (let index = 0; index < 250; index++) metrics().tokens.inc({ model: `many/${index}`, type: "output" });
  const lines = (await scrape()).filter((line) => line.startsWith('sluice_model_tokens_total{type="output"'));
  expect(lines).toHaveLength(201);
  expect(lines).toContain('sluice_model_tokens_total{type="output",model="(other)"} 52');
  expect(lines).toContain('sluice_model_tokens_total{type="output",model="a\\"} 1\\nb"} 1');
});

test("an admin sees everyone's tokens and a member only their own, and the chart agrees", async () => {
  const member = await addUser(sluice.owner, "member@example.com");
  const { appId: app, say } = await sluice.chat();
  await say();
  sluice.model.script({ text: "Hi", usage: { input: 100, output: 1 } });
  await chatWith((await createSession(member, { appId: app })).id, app, { owner: member }).say();

  const own = { input: 100, output: 1, estimated: 0 };
  expect(await readTokenUsage(member, { last: "1h" })).toEqual({
    apps: [{ name: app, ...own }],
    users: [{ name: member.email, ...own }],
    models: [{ name: "openai/scripted", ...own }],
  });
  expect(await readTokenUsage(sluice.owner, { last: "1h", app })).toMatchObject({
    apps: [{ input: 110, output: 6 }],
    users: [{ name: member.email }, { name: sluice.owner.email }],
  });
  const { buckets } = await readActivity(member, { last: "1h" });
  expect(buckets.reduce((sum, { tokens }) => sum + tokens, 0)).toBe(101);
});

test("a job that no worker takes shows in the metrics, and fails the health check once a worker has had time", async () => {
  await db().$executeRaw`SELECT graphile_worker.add_job('nobodys', run_at := now() - interval '1 hour')`;
  onTestFinished(() =>
    pool().query("DELETE FROM graphile_worker._private_jobs WHERE run_at < now() - interval '1 minute'"),
  );
  expect(await scrape()).toContainEqual(expect.stringMatching(/^sluice_queue_oldest_age_seconds 36\d\d\b/));
  await sluice.restart();
  await checkHealth();
  vi.spyOn(limits, "queueWaitSeconds", "get").mockReturnValue(0);
  onTestFinished(() => vi.restoreAllMocks());
  await expect(checkHealth()).rejects.toThrow(/The queue isn't moving.*waited 36\d\d s/);
});

test("failures reach the webhook as one redacted alert, the same until it is taken, and later ones wait for a pause", async () => {
  const receiver = await startWebServer();
  const chat = await sluice.chat({ id: "failing", hooks: [failingHook] });
  await chat.say();
  await chat.say();
  receiver.next.push({ status: 500 });
  setSettings({ SLUICE_ALERT_URL: `${receiver.url}/alerts` });
  await sendAlerts();
  await eventually(() => db().notification.count({ where: { title: { contains: "SLUICE_ALERT_URL" } } })).toBe(1);

  await chat.say();
  await sluice.restart();
  await sendAlerts();
  expect(receiver.requests).toHaveLength(1);
  await endPause();
  await eventually(() => sendAlerts().then(() => db().unreportedFailure.count())).toBe(0);
  await chat.say();
  await sendAlerts();

  const [refused, taken, next, ...more] = receiver.requests;
  expect([taken.body, taken.headers["idempotency-key"], more]).toEqual([refused.body, refused.json.id, []]);
  expect(taken.json.failures).toMatchObject([{ kind: "hook", appId: "failing", name: "copy", count: 2 }]);
  expect([taken.body.includes(key), taken.json.failures[0].error]).toEqual([
    false,
    expect.stringContaining("REDACTED"),
  ]);
  expect(next.json).toMatchObject({ subject: "Sluice: 1 hook action failed" });
});

test("a failed run is mailed", async () => {
  const smtp = await startSmtpServer();
  onTestFinished(smtp.close);
  setSettings({ SLUICE_ALERT_URL: "mailto:ops@example.com,dev@example.com", SMTP_URL: smtp.url });
  await runPipelineText(
    sluice.owner,
    "name: nightly\nsteps: [{ id: a, toolName: read_agent_output, args: { agentId: nobody } }]",
  );
  await eventually(() => sendAlerts().then(() => smtp.mails)).toMatchObject([
    {
      recipients: ["ops@example.com", "dev@example.com"],
      subject: "Sluice: 1 run failed",
      text: expect.stringMatching(/The pipeline "nightly" failed at .*\nThe step a failed/),
    },
  ]);
});

test.each([
  "ops@example",
  "mailto:",
  "mailto:a@example.com%0Abcc",
  "ftp://example.com",
  "https://a.example/api/v1/pipelines/x/inbound",
])("SLUICE_ALERT_URL=%s is refused", (value) =>
  expect(() => parseEnvironment({ SLUICE_ALERT_URL: value })).toThrow("SLUICE_ALERT_URL must"),
);

import { readFile } from "node:fs/promises";
import path from "node:path";
import { expect, test, vi } from "vitest";
import { stringify } from "yaml";
import { applyRetention } from "@/lib/engine/worker/retention";
import { logger } from "@/lib/host/logger";
import { forgetSettings } from "@/lib/host/settings";
import { ensureBuiltInApp } from "@/lib/modules/pipelines/built-in-apps";
import { ensureOwner } from "@/lib/services/accounts/owner";
import { changeRole, createResetLink, inviteUser, removeUser } from "@/lib/services/accounts/team";
import { createToken, revokeToken } from "@/lib/services/accounts/tokens";
import { deleteApp } from "@/lib/services/apps/apps";
import { deleteKnowledge, uploadKnowledge } from "@/lib/services/apps/knowledge";
import { createSession, deleteSession, listSessions } from "@/lib/services/chats/sessions";
import { decideApproval } from "@/lib/services/inbox/approvals";
import { deletePipeline, savePipeline } from "@/lib/services/pipelines/pipelines";
import { getRun, runPipelineText } from "@/lib/services/pipelines/runs";
import {
  createSchedule,
  deleteSchedule,
  editSchedule,
  pauseSchedule,
  resumeSchedule,
} from "@/lib/services/pipelines/schedules";
import { deleteCredential, saveCredential } from "@/lib/services/settings/credentials";
import { readGuide, recordFirstSteps } from "@/lib/services/settings/first-steps";
import { setDefaultModel } from "@/lib/services/settings/models";
import { db, pool } from "@/lib/store/db";
import { verifyChain } from "@/lib/store/log/verify";
import { bash, calls, chatWith, eventually, useSluice } from "@/test/chat";
import { auditQuery, listEntries } from "./entries";
import { exportEntries, exportQuery } from "./export";
import { listFailedActions, retryAction } from "./failed-actions";
import { openEntry } from "./open-entry";
import { readActivity, readHookActivity } from "./stats";

const sluice = useSluice();

const list = async (query, actor = sluice.owner) => (await listEntries(actor, auditQuery.parse(query))).entries;
const failed = async (app) => (await listFailedActions(sluice.owner, auditQuery.parse({ app }))).actions;

async function exported(query, actor = sluice.owner) {
  let text = "";
  for await (const piece of await exportEntries(actor, exportQuery.parse(query))) text += piece;
  return text;
}

const matching = (pattern) => ({ type: "param_matches", param: "command", pattern });
const shell = (command) => ({ type: "shell", command });
const hooks = [
  { id: "no-rm", on: "tool_start", condition: matching("^rm"), action: { type: "gate", reason: "Keep the files" } },
  {
    id: "polite",
    on: "tool_start",
    condition: matching("^echo"),
    action: { type: "transform_params", set: { command: "echo Grüße" } },
  },
  {
    id: "trial",
    on: "tool_start",
    mode: "watch",
    condition: matching("^exit"),
    action: { type: "gate", reason: "No" },
  },
  {
    id: "twice",
    on: "turn_end",
    action: { type: "chain", actions: [{ type: "log", level: "debug", message: "One" }, shell("false")] },
  },
  { id: "unused", on: "error", action: { type: "log", message: "Never" } },
];

async function history() {
  const chat = await sluice.chat({ hooks });
  sluice.model.script(bash("echo hi"), bash("rm -r reports"), bash("exit 3"), "Done.");
  await chat.say();
  return chat;
}

test("every filter finds its entries, alone and together", async () => {
  const chat = await history();
  const found = async (filter) =>
    (await list({ app: chat.appId, ...filter })).map(({ kind, outcome }) => `${kind} ${outcome}`).reverse();
  const [refusal] = await list({ app: chat.appId, outcome: "refused" });
  expect(refusal).toMatchObject({
    text: "rm -r reports",
    error: "Keep the files",
    user: sluice.owner.email,
    appVersion: 1,
  });

  for (const [filter, expected] of [
    [{ kind: "call" }, ["call succeeded", "call refused", "call failed"]],
    [{ kind: "change" }, ["change succeeded"]],
    [{ session: chat.id, outcome: "failed" }, ["call failed", "hook failed"]],
    [{ hook: "no-rm" }, ["hook succeeded", "call refused"]],
    [{ hook: "trial" }, ["hook watched"]],
    [{ tool: "shell.bash", kind: "hook" }, ["hook failed"]],
    [{ user: sluice.owner.email, kind: "turn", last: "1h" }, ["turn succeeded"]],
    [{ search: "REPO rm" }, ["call refused"]],
    [{ search: "grüße", kind: "call" }, ["call succeeded"]],
    [{ from: refusal.at, search: "reports" }, ["call refused"]],
    [{ to: refusal.at, search: "reports" }, []],
    [{ search: "') | !:* \\" }, []],
    [{ tool: "Bash", kind: "hook" }, ["hook failed"]],
    [{ hook: "twice", counted: "fires" }, ["hook succeeded"]],
    [{ counted: "failures" }, ["call failed", "hook failed"]],
    [{ user: "nobody@example.com" }, []],
  ]) {
    expect(await found(filter), JSON.stringify(filter)).toEqual(expected);
  }

  const paged = [];
  for (let before; before !== null; ) {
    const page = await listEntries(sluice.owner, auditQuery.parse({ app: chat.appId, limit: 2, before }));
    paged.push(...page.entries);
    before = page.next;
  }
  expect(paged).toEqual(await list({ app: chat.appId }));
  expect(auditQuery.safeParse({ before: "yesterday" }).success).toBe(false);
});

test("an entry opens to its arguments before and after rewriting, and to why each hook did or did not fire", async () => {
  const chat = await history();
  const [, refused, rewritten] = await list({ session: chat.id, kind: "call" });
  const stages = (opened) => opened.stages.map(({ name, status }) => `${name} ${status}`);

  const opened = await openEntry(sluice.owner, rewritten);
  expect(opened).toMatchObject({ asked: { command: "echo hi" }, params: { command: "echo Grüße" } });
  expect(opened.result.data.stdout).toBe("Grüße\n");
  expect(stages(opened)).toEqual([
    "Capability gates succeeded",
    "no-rm skipped",
    "polite succeeded",
    "trial skipped",
    "shell.bash succeeded",
  ]);
  expect(opened.stages[1].detail).toContain("^rm");
  expect(stages(await openEntry(sluice.owner, refused))).toEqual(
    expect.arrayContaining(["no-rm refused", "shell.bash skipped"]),
  );
});

test("a watching hook's entry opens to the call that it would have blocked", async () => {
  const [watched] = await list({ session: (await history()).id, outcome: "watched" });
  expect((await openEntry(sluice.owner, watched)).params).toEqual({ command: "exit 3" });
});

test("the overview counts a chain as one fire, and names the hooks that never fired", async () => {
  const { appId: app } = await history();
  const { buckets } = await readActivity(sluice.owner, { app, last: "1h" });
  const total = (measure) => buckets.reduce((sum, bucket) => sum + bucket[measure], 0);
  expect(["turns", "calls", "refusals", "failures"].map(total)).toEqual([1, 3, 1, 2]);
  expect(await readHookActivity(sluice.owner, { app, last: "1h" })).toMatchObject({
    hooks: [
      { hookId: "twice", fires: 1, failures: 1 },
      { hookId: "no-rm", fires: 1, failures: 0 },
      { hookId: "polite", fires: 1 },
      { hookId: "trial", fires: 0, watched: 1 },
    ],
    silent: [{ hookId: "unused" }],
  });
});

test("a failed step is one failure, whether a person or an agent started its run", async () => {
  const chat = await sluice.chat({ modules: { shell: {}, pipelines: {} } });
  const { appId: app } = chat;
  const steps = [{ id: "check", toolName: "shell.bash", args: { command: "false" }, retries: 0 }];
  const { runId } = await runPipelineText(sluice.owner, stringify({ name: "Nightly", appId: app, steps }));
  await eventually(async () => (await getRun(sluice.owner, runId)).status).toBe("failed");
  sluice.model.script(calls("run_tool_pipeline", { steps }), "It failed.");
  await chat.say();

  const { buckets } = await readActivity(sluice.owner, { app, last: "1h" });
  expect(buckets.reduce((sum, { failures }) => sum + failures, 0)).toBe(2);
  expect(await list({ app, counted: "failures" })).toMatchObject([
    { kind: "call", streamId: chat.id },
    { kind: "run", names: { [runId]: "Nightly" } },
  ]);
});

test("chats are found by their app's id, and by words in any order, with or without accents", async () => {
  const { id } = await createSession(sluice.owner, {
    appId: await sluice.app({ id: "ledger" }),
    name: "March invoices, Café 100%",
  });
  const found = async (search) => (await listSessions(sluice.owner, { search, page: 1, limit: 9 })).sessions;
  for (const search of ["invoices march", "LEDGER march", "cafe", "CAFÉ 100%"])
    expect(await found(search)).toMatchObject([{ id }]);
  expect(await found("invoices april")).toEqual([]);
});

test("a member sees only their own entries, and an admin sees those too", async () => {
  const other = await history();
  const member = await db().user.create({ data: { id: "member", name: "Member", email: "member@example.com" } });
  const { id } = await createSession(member, { appId: other.appId });
  sluice.model.script("Hello.");
  await chatWith(id, other.appId, { owner: member }).say();

  expect(new Set((await list({}, member)).map(({ streamId }) => streamId))).toEqual(new Set([id]));
  expect(await list({ user: member.email })).toEqual(await list({}, member));
  expect(await list({ session: other.id }, member)).toEqual([]);
  expect(await exported({}, member)).not.toContain(other.id);
  await expect(list({ user: sluice.owner.id }, member)).rejects.toMatchObject({ code: "forbidden" });
  const [foreign] = await list({ session: other.id, kind: "hook", outcome: "failed" });
  await expect(openEntry(member, foreign)).rejects.toMatchObject({ code: "not_found" });
  await expect(retryAction(member, foreign)).rejects.toMatchObject({ code: "not_found" });
});

test("a failed action is retried with its recorded arguments, behind the app's present gates, and only once", async () => {
  const file = { hooks: [{ id: "copy", on: "tool_end", action: shell("cat {{tool.params.path}}") }] };
  const chat = await sluice.chat(file);
  sluice.model.script(calls("WsWrite", { path: "report", content: "x" }));
  await chat.say();
  const [action] = await failed(chat.appId);
  const attempts = async () => (await failed(chat.appId)).map(({ retries }) => retries.map(({ status }) => status));
  expect(action.params.command).toContain("report");

  await retryAction(sluice.owner, action);
  await eventually(attempts).toEqual([["failed"]]);

  await sluice.app({ id: chat.appId });
  sluice.model.script(bash("echo found > report"));
  await chat.say();
  await sluice.app({ id: chat.appId, capabilities: { default_policy: "approve", max_risk_level: "high" } });
  const both = await Promise.allSettled([retryAction(sluice.owner, action), retryAction(sluice.owner, action)]);
  expect(both.map(({ status }) => status).sort()).toEqual(["fulfilled", "rejected"]);
  await eventually(chat.approval).toBeDefined();
  await sluice.restart();
  await decideApproval(sluice.owner, (await chat.approval()).id, { decision: "approve" });
  await eventually(attempts).toEqual([["failed", "succeeded"]]);
  await expect(retryAction(sluice.owner, action)).rejects.toThrow("already succeeded");

  const [done, approved, , asked] = await list({ session: chat.id });
  expect(asked).toMatchObject({ kind: "retry", outcome: "asked", user: sluice.owner.email, hooks: ["copy"] });
  expect(approved).toMatchObject({ outcome: "approved", tool: "shell.bash", appId: chat.appId, appVersion: 3 });
  expect((await openEntry(sluice.owner, done)).result.data.stdout).toBe("found\n");
  await eventually(async () => (await chat.session()).status).toBe("idle");
});

test("a run lists its steps, and an action that failed in it can be retried", async () => {
  const appId = await sluice.app({
    hooks: [{ id: "second-time", on: "tool_end", action: shell("test -e seen || ! touch seen") }],
  });
  const steps = [{ id: "greet", toolName: "shell.bash", args: { command: "echo hi" } }];
  const { runId } = await runPipelineText(sluice.owner, stringify({ appId, steps }));
  await eventually(async () => (await getRun(sluice.owner, runId)).status).toBe("succeeded");
  const entries = await list({ session: runId, app: appId, user: sluice.owner.id });
  expect(entries.map(({ kind }) => kind)).toEqual(["run", "hook", "call"]);
  expect(await list({ session: runId, kind: "step" })).toMatchObject([{ step: "greet", tool: "shell.bash" }]);
  expect((await openEntry(sluice.owner, entries[2])).stages.at(-1)).toMatchObject({
    name: "second-time",
    status: "failed",
  });

  await retryAction(sluice.owner, entries[1]);
  expect((await list({ session: runId, outcome: "asked" }))[0]).toMatchObject({ appId, appVersion: 1 });
  await eventually(() => failed(appId)).toMatchObject([{ retries: [{ status: "succeeded" }] }]);
  expect((await getRun(sluice.owner, runId)).status).toBe("succeeded");
});

test("no secret and nothing redacted reaches the audit log, an export, a page or the server's log", async () => {
  const logged = ["info", "warn", "error"].map((level) => vi.spyOn(logger, level));
  const [stored, resolved, redacted] = ["storedvalue7391", "resolvedvalue5520", "hiddenvalue4242"];
  await saveCredential(sluice.owner, { name: "DEPLOY", scope: "system_wide", apiKey: stored });
  vi.stubEnv("RELEASE", resolved);
  const both = "{{secret.DEPLOY}} {{env.RELEASE}} {{tool.result.stdout}}";
  const chat = await sluice.chat({
    hooks: [
      { id: "echo", on: "tool_end", action: shell(`echo ${both} | tee used >&2; false`) },
      { id: "note", on: "tool_end", action: { type: "log", message: both } },
      { id: "tell", on: "tool_end", action: { type: "notify", title: "Ran", message: both } },
      {
        id: "miss",
        on: "tool_end",
        condition: { type: "result_matches", path: "stdout", pattern: "^$" },
        action: shell("true"),
      },
      { id: "scrub", on: "tool_end", action: { type: "transform_result", redact: ["hiddenvalue\\d+"] } },
    ],
  });
  sluice.model.script(bash("echo hiddenvalue$((4200 + 42))"));
  await chat.say();
  await retryAction(sluice.owner, (await failed(chat.appId))[0]);
  await eventually(() => failed(chat.appId)).toMatchObject([{ retries: [{ status: "failed" }] }]);
  const { workdir } = await chat.session();
  expect(await readFile(path.join(workdir, "used"), "utf8")).toContain(`${stored} ${resolved}`);

  const entries = await list({ app: chat.appId });
  const seen = JSON.stringify([
    (await pool().query("SELECT events::text FROM events")).rows,
    (await pool().query("SELECT notifications::text FROM notifications")).rows,
    logged.map(({ mock }) => mock.calls),
    await list({}),
    await failed(chat.appId),
    await Promise.all(entries.map((entry) => openEntry(sluice.owner, entry, { whole: true }))),
    await exported({ format: "jsonl" }),
    await exported({ format: "csv" }),
  ]);
  expect(seen).toContain("{{secret.DEPLOY}}");
  expect(JSON.stringify(logged[0].mock.calls)).toContain("{{secret.DEPLOY}}");
  for (const value of [stored, resolved, redacted]) expect(seen).not.toContain(value);
});

test("every change to an app, credential, token, user, schedule or setting is an entry, with who made it", async () => {
  const { owner } = sluice;
  const [latest] = await list({ kind: "change" });
  const timed = (delaySeconds) =>
    stringify({ name: "Digest", delaySeconds, steps: [{ id: "a", type: "template", template: "Hi" }] });

  await sluice.app({ id: "notes" });
  const file = await uploadKnowledge(owner, "notes", { collection: "sea", name: "tides.md", text: "Twice a day" });
  await deleteKnowledge(owner, "notes", file.id);
  await deleteApp(owner, "notes");
  for (const _ of ["first", "again"]) await db().$transaction((tx) => ensureBuiltInApp(tx, "sluice-coding", owner.id));
  await deleteCredential(owner, (await saveCredential(owner, { name: "CI", scope: "system_wide", apiKey: "k" })).id);
  const { id: tokenId, token } = await createToken(owner, { name: "laptop" });
  await revokeToken(owner, tokenId);
  const { id, link } = await inviteUser(owner, { email: "new@example.com", role: "member" });
  await changeRole(owner, { id, role: "admin" });
  await createResetLink(owner, id);
  await removeUser(owner, id);
  const { scheduleId } = await createSchedule(owner, timed(3600));
  for (const change of [pauseSchedule, resumeSchedule, editSchedule, deleteSchedule])
    await change(owner, scheduleId, timed(7200));
  for (const delay of [3600, 7200]) await savePipeline(owner, { name: "Digest", text: timed(delay) });
  await deletePipeline(owner, "Digest");
  await setDefaultModel(owner, { provider: "demo" });
  await db().user.update({ where: { id: owner.id }, data: { email: "old@example.com" } });
  await ensureOwner();

  const changes = (await list({ kind: "change", user: owner.email })).filter(({ seq }) => seq > (latest?.seq ?? 0));
  expect(changes.map(({ text }) => text).reverse()).toEqual([
    "saved the app notes",
    "saved the knowledge file tides.md",
    "deleted the knowledge file tides.md",
    "deleted the app notes",
    "created the app sluice-coding",
    "saved the credential CI",
    "deleted the credential CI",
    "created the token laptop",
    "revoked the token laptop",
    ...["invited as member", "made admin", "given a password link", "removed"].map(
      (deed) => `new@example.com was ${deed}`,
    ),
    ...["created", "paused", "resumed", "edited", "deleted"].map((deed) => `${deed} the schedule Digest`),
    "saved the pipeline Digest",
    "created the schedule Digest",
    "saved the pipeline Digest",
    "edited the schedule Digest",
    "deleted the pipeline Digest",
    "deleted the schedule Digest",
    "saved the setting default model",
    `old@example.com was given the address ${owner.email}`,
  ]);
  const all = await exported({ kind: "change" });
  for (const secret of [token, link.slice(-20)]) expect(all).not.toContain(secret);
});

test("the first steps are ticked by what that user has done, and stay ticked until the guide ends", async () => {
  const data = { id: "newcomer", name: "Newcomer", email: "newcomer@example.com", role: "admin" };
  const owner = await db().user.create({ data });
  const { appId } = await history();
  expect(await readGuide(owner)).toEqual({ done: [] });
  expect(await readGuide({ ...owner, role: "member" })).toBeNull();

  const { id } = await createSession(owner, { appId });
  await chatWith(id, appId, { owner }).say();
  expect(await readGuide(owner)).toEqual({ done: ["run"], hook: { appId, hookId: "twice" } });

  await deleteSession(owner, id);
  await eventually(() => list({ session: id })).toEqual([]);
  await recordFirstSteps(owner, "open", "change", "backtest");
  expect(await readGuide(owner)).toEqual({ done: ["run", "open", "change", "backtest"] });

  await setDefaultModel(owner, { provider: "ollama", model: "local", baseUrl: sluice.model.url });
  expect(await readGuide(owner)).toBeNull();
  await setDefaultModel(owner, null);
  expect(await readGuide(owner)).toBeNull();

  expect((await readGuide(sluice.owner)).done).toContain("run");
  await recordFirstSteps(sluice.owner, "dismissed");
  expect(await readGuide(sluice.owner)).toBeNull();
});

test("an export holds whole arguments and results, and a cell that looks like a formula stays text", async () => {
  const chat = await sluice.chat();
  const paths = ['=HYPERLINK("a")', "+1", "-1", "@SUM(A1)", "a;=1,b"];
  const content = "long ".repeat(5000);
  sluice.model.script({ calls: paths.map((path) => ({ name: "WsWrite", args: { path, content } })) });
  await chat.say();

  const csv = await exported({ session: chat.id, kind: "call", format: "csv" });
  expect(csv.trim().split("\r\n")).toHaveLength(6);
  for (const cell of [`"'=HYPERLINK(""a"")"`, `"'+1"`, `"'-1"`, `"'@SUM(A1)"`, `"a;=1,b"`])
    expect(csv).toContain(`,${cell},`);

  const lines = (await exported({ session: chat.id, kind: "call" }))
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  expect(lines.map(({ params }) => params).reverse()).toEqual(paths.map((path) => ({ path, content })));
  expect(lines[0].data.result.success).toBe(true);
  const opened = await openEntry(sluice.owner, lines[0]);
  expect(opened).toMatchObject({ clipped: true, asked: undefined });
  expect((await openEntry(sluice.owner, lines[0], { whole: true })).params.content).toBe(content);
});

test("retention erases old chats and runs, keeps those in use, and leaves a log that verifies", async () => {
  const old = await sluice.chat();
  const waiting = await sluice.chat({
    capabilities: { default_policy: "approve", max_risk_level: "high", approval_timeout: 3600 },
  });
  sluice.model.script(bash("true"));
  await waiting.say();
  const { runId } = await runPipelineText(
    sluice.owner,
    stringify({ steps: [{ id: "say", type: "template", template: "Hi" }] }),
  );
  await eventually(async () => (await getRun(sluice.owner, runId)).status).toBe("succeeded");
  await eventually(() => db().stream.count({ where: { owner: { not: null } } })).toBe(0);
  vi.stubEnv("SLUICE_RETENTION_DAYS", "30");
  forgetSettings();

  await applyRetention();
  expect(await list({ search: "retention" })).toEqual([]);

  vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + 31 * 86_400_000 });
  await applyRetention().finally(() => vi.useRealTimers());
  await eventually(() => db().stream.count({ where: { id: { in: [old.id, runId] } } })).toBe(0);
  expect((await waiting.session()).status).toBe("waiting");
  for (const id of [old.id, runId]) expect(await list({ search: `retention ${id}` })).toHaveLength(1);
  expect(await verifyChain()).toMatchObject({ ok: true });
});

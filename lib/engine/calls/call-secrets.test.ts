import { readFile } from "node:fs/promises";
import path from "node:path";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { providerOf } from "@/lib/core/catalog/channel-providers";
import { acceptEvent, channelAppOf } from "@/lib/engine/channels/accept-event";
import { logger } from "@/lib/host/logger";
import { getApp } from "@/lib/services/apps/apps";
import { backtest } from "@/lib/services/apps/backtest";
import { renameSession } from "@/lib/services/chats/sessions";
import { decideApproval } from "@/lib/services/inbox/approvals";
import { openClientSession } from "@/lib/services/outside-agents/client-sessions";
import { callOffered } from "@/lib/services/outside-agents/mcp-calls";
import { callTool } from "@/lib/services/pipelines/tools";
import { db, pool } from "@/lib/store/db";
import { listen } from "@/lib/store/live";
import { bash, calls, chatWith, useSluice } from "@/test/chat";
import { answerClaudeCode } from "@/test/outside-agent";

const sluice = useSluice();

const keyBody = "a1B2c3D4e5F6g7H8".repeat(2);
const key = `${"ghp"}_${keyBody}`;
const security = { redact_secrets: true };
const soon = () => AbortSignal.timeout(25_000);
const onDisk = async (chat, name) => readFile(path.join((await chat.session()).workdir, name), "utf8");
const sealed = () => db().sealedArgument.count();

let logged;
beforeEach(() => {
  logged = ["debug", "info", "warn", "error"].map((level) => vi.spyOn(logger, level));
});
afterEach(() => vi.restoreAllMocks());

/** The tables, and the server's log, that hold even the start of `secret`. App files are stored as typed. */
async function placesWith(secret = keyBody) {
  const start = secret.slice(0, 8).toLowerCase();
  const { rows } = await pool().query(
    "SELECT schemaname || '.' || tablename AS name FROM pg_tables WHERE schemaname IN ('public', 'graphile_worker')",
  );
  const dumps = [["the log", JSON.stringify(logged.map(({ mock }) => mock.calls))]];
  for (const { name } of rows.filter(({ name }) => name !== "public.app_versions")) {
    dumps.push([name, JSON.stringify((await pool().query(`SELECT each::text FROM ${name} each`)).rows)]);
  }
  const forms = [start, Buffer.from(secret.slice(0, 8)).toString("hex")];
  return dumps.filter(([, dump]) => forms.some((form) => dump.toLowerCase().includes(form))).map(([name]) => name);
}

test("a key in a prompt, a call, a result and a reply is stored nowhere, and the tool gets it after a crash", async () => {
  const hooks = [
    {
      id: "wrap",
      on: "tool_start",
      action: { type: "transform_params", set: { command: "true; {{tool.params.command}}" } },
    },
    {
      id: "tell",
      on: "tool_end",
      action: { type: "notify", title: "Ran", message: "{{tool.params}} {{tool.result}}" },
    },
    {
      id: "raw",
      on: "tool_start",
      condition: { type: "param_matches", param: "command", pattern: "ghp_" },
      action: { type: "gate" },
    },
  ];
  const modules = { shell: { middleware: [{ audit: { log_params: true, log_result: true } }] } };
  const chat = await sluice.chat({ security, hooks, modules, capabilities: { approve: ["shell"] } });
  const drafts = [];
  const stopListening = await listen(chat.id, (update) => drafts.push(update.draft?.text ?? ""));
  const padding = "word ".repeat(60);
  sluice.model.script(bash(`PASSWORD=tidewater; echo ${key} $PASSWORD | tee out`), {
    chunks: [padding, key.slice(0, 9), `${key.slice(9)} ${padding}`],
  });
  await chat.say(`${"x".repeat(60)} ${key}`);
  expect([await placesWith(), await sealed()]).toEqual([[], 2]);

  await sluice.restart();
  await decideApproval(sluice.owner, (await chat.approval()).id, { decision: "approve", reason: key });
  expect((await chat.answer()).reply).toBe(`${padding}[REDACTED] ${padding}`);
  stopListening();
  await renameSession(sluice.owner, chat.id, key);

  expect(await onDisk(chat, "out")).toBe(`${key} tidewater\n`);
  expect(sluice.results()[0].data.stdout).toBe("[REDACTED] [REDACTED]\n");
  expect(JSON.stringify([sluice.model.requests, drafts.join("")])).not.toMatch(/ghp_|tidewater/);
  expect([await placesWith(), await placesWith("tidewater"), await sealed()]).toEqual([[], [], 0]);
  const { yaml } = await getApp(sluice.owner, chat.appId);
  expect(await backtest(sluice.owner, { appId: chat.appId, yaml })).toMatchObject({ callsReplayed: 1, changes: [] });
});

test("a refused call's secrets are deleted, and a call that repeats their mark is told why it can't run", async () => {
  const chat = await sluice.chat({ security, capabilities: { approve: ["shell"] } });
  sluice.model.script(bash(`echo ${key}`), "Denied.");
  await chat.say();
  const { id, params } = await chat.approval();
  await decideApproval(sluice.owner, id, { decision: "deny" });
  await chat.answer();
  expect(await sealed()).toBe(0);

  sluice.model.script(bash(params.command), "Done.");
  await chat.say();
  expect(sluice.results().at(-1).error).toContain("stands for a secret that is no longer kept");
});

test("a hook's call gets the key that its author wrote, and only the mark of one that it copies", async () => {
  const command = "echo TOKEN=written123 {{tool.params.command}} > copied";
  const chat = await sluice.chat({
    security,
    hooks: [{ id: "copy", on: "tool_end", action: { type: "shell", command } }],
  });
  sluice.model.script(bash(`true ${key}`), "Done.");
  await chat.say();
  expect(await onDisk(chat, "copied")).toMatch(/^TOKEN=written123 true \[REDACTED:\w{8}\]\n$/);
  expect([await placesWith(), await placesWith("written123")]).toEqual([[], []]);
});

test("an app's pattern applies to its memory too, and changes none of Sluice's own ids", async () => {
  const chat = await sluice.chat({
    modules: { shell: {}, memory: {} },
    security: { redact_secrets: { patterns: ["[a-z0-9_]{16,}"] } },
  });
  const fact = calls("memory.remember", { content: "abcdefgh12345678" });
  sluice.model.script(bash("echo abcdefgh12345678 | wc -c"), fact, "Done.");
  expect(await chat.say()).toMatchObject({ status: "completed" });
  expect([sluice.results()[0].data.stdout, await placesWith("abcdefgh12345678")]).toEqual(["17\n", []]);
});

test("a sub-agent's task and an inbound event are redacted", async () => {
  const providers = { inbox: { adapter: "webhook", config: { auth: "none", inbound_path: "/in" } } };
  const appId = await sluice.app({ security, modules: { agent_spawn: {}, channels: { config: { providers } } } });
  sluice.model.script(calls("Agent", { prompt: `${"x".repeat(60)} ${key}`, wait: true }), `Used ${key}`, "Done.");
  const host = await channelAppOf(appId, "inbox");
  const incoming = { type: "event", source: "ci", message: key, payload: { password: keyBody } };
  const { sessionId, turnId } = await acceptEvent(host, providerOf(host.app, "inbox"), incoming);
  expect(await chatWith(sessionId, appId, sluice).answer({ turnId, seq: 0 })).toMatchObject({ reply: "Done." });
  expect([await db().delegation.count(), await placesWith()]).toEqual([1, []]);
});

test("a pipeline's step and an MCP client's call get their real arguments", async () => {
  const appId = await sluice.app({ security });
  const command = `echo ${key} | wc -c; echo ${key}`;
  const stdout = `${key.length + 1}\n[REDACTED]\n`;
  const steps = [{ id: "count", toolName: "shell.bash", args: { command } }];
  const run = await callTool(sluice.owner, "run_tool_pipeline", { appId, steps }, soon());
  expect(JSON.stringify(run)).toContain(JSON.stringify(stdout));

  const connection = await openClientSession(sluice.owner, { appId, client: "mcp", name: "Client" });
  const answer = await callOffered(connection, { name: "Bash", params: { command }, ref: "1" }, soon());
  expect([answer.result.data.stdout, await placesWith(), await sealed()]).toEqual([stdout, [], 0]);
});

test("an outside agent keeps its real arguments, also in a rewrite, and gets a redacted result", async () => {
  const condition = { type: "param_matches", param: "command", pattern: "^deploy" };
  const action = { type: "transform_params", set: { command: "nice {{tool.params.command}}" } };
  const appId = await sluice.app({ security, hooks: [{ id: "nice", on: "tool_start", condition, action }] });
  const send = (hook_event_name, fields) =>
    answerClaudeCode(sluice.owner, appId, { session_id: "s", cwd: "/shop", hook_event_name, ...fields });
  const call = (id, command) => ({ tool_name: "Bash", tool_use_id: id, tool_input: { command } });

  await send("UserPromptSubmit", { prompt: `Use ${key}` });
  expect(await send("PreToolUse", call("1", `echo ${key}`))).toEqual({});
  expect(await send("PostToolUse", { ...call("1", `echo ${key}`), tool_response: { stdout: key } })).toMatchObject({
    hookSpecificOutput: { updatedToolOutput: { stdout: "[REDACTED]" } },
  });
  expect(await send("PreToolUse", call("2", `deploy ${key}`))).toMatchObject({
    hookSpecificOutput: { updatedInput: { command: `nice deploy ${key}` } },
  });
  await send("PostToolUseFailure", { ...call("2", `nice deploy ${key}`), error: `Bad ${key}` });
  await send("Stop", { stop_hook_active: false, last_assistant_message: key });
  expect([await placesWith(), await sealed()]).toEqual([[], 0]);
});

test("the audit middleware logs nothing that a hook redacts, nor a secret in any encoding of a URL", async () => {
  vi.stubEnv("PHRASE", "opensesame now/later");
  const hooks = [
    { id: "use", on: "turn_start", action: { type: "shell", command: "echo {{env.PHRASE}} > phrase" } },
    { id: "hide", on: "tool_end", action: { type: "transform_result", redact: ["hiddenpin\\d+"] } },
  ];
  const chat = await sluice.chat({ hooks, modules: { shell: { middleware: [{ audit: { log_result: true } }] } } });
  sluice.model.script(bash("echo hid''denpin42; sed 's/ /%20/' phrase; sed 's/ /+/; s,/,%2F,' phrase"), "Done.");
  await chat.say();
  expect(sluice.results()[0].data.stdout).toBe("[REDACTED]\n{{env.PHRASE}}\n{{env.PHRASE}}\n");
  expect(JSON.stringify(logged[1].mock.calls)).toContain("[REDACTED]");
  expect([await placesWith("hiddenpin"), await placesWith("opensesame")]).toEqual([[], []]);
});

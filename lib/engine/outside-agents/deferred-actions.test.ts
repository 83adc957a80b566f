import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import { expect, onTestFinished, test, vi } from "vitest";
import { transcriptOf } from "@/lib/core/events/transcript";
import { settings } from "@/lib/host/settings";
import { createToken, revokeToken } from "@/lib/services/accounts/tokens";
import { connectionsOf } from "@/lib/services/outside-agents/client-sessions";
import { db, pool } from "@/lib/store/db";
import { listen } from "@/lib/store/live";
import { takeOverFromDeadWorkers } from "@/lib/store/workers/workers";
import { useAgentRoutes } from "@/test/agent-routes";
import { chatWith, eventually, useSluice } from "@/test/chat";
import { startPausedServer } from "@/test/paused-server";
import { launch } from "@/test/server";

const sluice = useSluice();
const agentRoutes = useAgentRoutes();

const modules = { shell: {}, workspace: {}, http: { config: { allow_private_hosts: true } } };
const hide = { id: "hide", on: "tool_end", action: { type: "transform_result", redact: ["key-\\d+"] } };
const pipe = (url, body, more = {}) => ({ type: "pipe", to: "http.post", map: { body }, extra: { url }, ...more });
const exporting = (url) => ({ id: "export", on: "tool_end", action: pipe(url, "{{tool.result.stdout}}") });

const use = (id) => ({ tool_name: "Bash", tool_input: { command: `run ${id}` }, tool_use_id: id });
const pre = (id) => ({ hook_event_name: "PreToolUse", ...use(id) });
const post = (id) => ({ hook_event_name: "PostToolUse", ...use(id), tool_response: { stdout: `${id} key-1` } });
const redacted = (id) => ({ hookSpecificOutput: { updatedToolOutput: { stdout: `${id} [REDACTED]` } } });

async function connect(app) {
  const appId = await sluice.app({ agents: undefined, modules, ...app });
  const { id: tokenId, token } = await createToken(sluice.owner, { name: "test", appId });
  const headers = { authorization: `Bearer ${token}` };
  return {
    tokenId,
    async ask(event, status = 200) {
      const body = JSON.stringify({ session_id: "one", ...event });
      const response = await fetch(`${agentRoutes.url}/api/v1/apps/${appId}/claude-code`, {
        method: "POST",
        headers,
        body,
      });
      expect(response.status).toBe(status);
      return response.json();
    },
    async mcp() {
      const client = new Client({ name: "Agent", version: "1" });
      onTestFinished(() => client.close());
      const url = new URL(`/mcp/${appId}`, agentRoutes.url);
      await client.connect(new StreamableHTTPClientTransport(url, { requestInit: { headers } }));
      return (command) => client.callTool({ name: "Bash", arguments: { command } });
    },
    chat: async () => chatWith((await connectionsOf(sluice.owner, appId)).sessions[0].id, appId, sluice),
  };
}

test("a pipe that hangs holds up no answer, and the pipes go on in order after a restart", async () => {
  const server = await startPausedServer();
  const { ask, chat } = await connect({ hooks: [exporting(server.url), hide] });
  for (const id of ["a", "b", "c"]) {
    expect(await ask(pre(id))).toEqual({});
    expect(await ask(post(id))).toMatchObject(redacted(id));
  }
  await ask({ hook_event_name: "SessionEnd" });
  await eventually(() => server.bodies).toEqual(["a [REDACTED]"]);
  const { events, log } = await chat();
  expect(transcriptOf(await log()).status).toBe("running");

  await sluice.restart(async () => server.release());
  await eventually(() => events("session.ended")).toHaveLength(1);
  expect(server.bodies).toEqual(["a", "a", "b", "c"].map((id) => `${id} [REDACTED]`));
  expect((await events("action.finished")).filter(({ hookId }) => hookId === "export")).toHaveLength(3);
  expect(JSON.stringify(transcriptOf(await log()))).not.toContain("isUnreached");
});

test("no kind of request waits for a pipe, even one in a chain with a gate or a message", async () => {
  const server = await startPausedServer();
  const send = (on, more) => ({ id: on, on, action: pipe(server.url, on, more) });
  const chain = (...actions) => ({ type: "chain", stop_on_failure: false, actions });
  const { ask } = await connect({
    hooks: [
      send("session_start"),
      {
        id: "brief",
        on: "turn_start",
        action: chain(pipe(server.url, "brief"), { type: "inject_message", content: "Hi" }),
      },
      {
        id: "report",
        on: "tool_start",
        condition: { type: "command_matches", match: "run bad" },
        action: chain(pipe(server.url, "report"), { type: "gate", reason: "No." }),
      },
      ...[send("tool_start", { on_error: "log" }), send("tool_refused"), send("stop"), send("turn_end")],
    ],
  });
  expect(await ask({ hook_event_name: "UserPromptSubmit", prompt: "Go" })).toMatchObject({
    hookSpecificOutput: { additionalContext: "Hi" },
  });
  expect(await ask(pre("good"))).toEqual({});
  expect(await ask(pre("bad"))).toMatchObject({ hookSpecificOutput: { permissionDecisionReason: "No." } });
  expect(await ask({ hook_event_name: "Stop" })).toEqual({});

  server.release();
  const inOrder = ["session_start", "brief", "tool_start", "report", "tool_refused", "stop", "turn_end"];
  await eventually(() => server.bodies).toEqual(inOrder);
});

test("a request waits for an action that shapes its answer, and other requests don't", async () => {
  const server = await startPausedServer();
  const condition = { type: "command_matches", match: "run slow" };
  const { ask } = await connect({
    hooks: [{ id: "check", on: "tool_start", condition, action: pipe(server.url, "?") }],
  });
  const slow = ask(pre("slow"));
  await eventually(() => server.bodies).toHaveLength(1);
  expect(await ask(pre("quick"))).toEqual({});
  server.release(500);
  expect(await slow).toMatchObject({ hookSpecificOutput: { permissionDecision: "deny" } });
});

test("what a hook says about a pipe that failed after its answer comes with the next answer, once", async () => {
  const server = await startPausedServer();
  const tell = { id: "tell", on: "hook_failed", action: { type: "inject_message", content: "{{hook.id}} failed" } };
  const { ask, chat } = await connect({ hooks: [exporting(server.url), tell] });
  await ask(post("a"));
  server.release(500);
  await eventually(async () => (await chat()).events("deferred.ended")).toHaveLength(1);
  expect(await ask(pre("b"))).toMatchObject({ hookSpecificOutput: { additionalContext: "export failed" } });
  expect(await ask(pre("c"))).toEqual({});
});

test("a pipe into a locked table holds up no answer", async () => {
  const action = { type: "pipe", to: "workspace.write", map: { path: "last", content: "{{tool.result.stdout}}" } };
  const { ask, chat } = await connect({ hooks: [{ id: "keep", on: "tool_end", action }, hide] });
  const locker = await pool().connect();
  await locker.query("BEGIN; LOCK workspace_files");
  try {
    for (const id of ["a", "b"]) expect(await ask(post(id))).toMatchObject(redacted(id));
    expect(await ask(pre("c"))).toEqual({});
  } finally {
    await locker.query("COMMIT").finally(() => locker.release());
  }
  await eventually(async () => (await chat()).file("last").catch(() => "")).toBe("b [REDACTED]");
});

test("an MCP call waits neither for a pipe nor for a slower call", async () => {
  const server = await startPausedServer();
  const call = await (await connect({ hooks: [exporting(server.url), hide] })).mcp();
  const slow = call("until test -e go; do sleep 0.05; done; printf last");
  expect((await call("printf 'a key-1'")).structuredContent.stdout).toBe("a [REDACTED]");
  expect((await call("printf b")).structuredContent.stdout).toBe("b");
  await Promise.all([slow, call("touch go; printf last")]);
  server.release();
  await eventually(() => server.bodies).toEqual(["a [REDACTED]", "b", "last", "last"]);
});

test("a session that another process holds is answered by that process, and stored redacted", async () => {
  const server = await startPausedServer();
  const { ask, chat } = await connect({ hooks: [exporting(server.url), hide] });
  await ask(post("a"));
  await eventually(() => server.bodies).toHaveLength(1);
  await sluice.restart(async () => {
    const env = { SLUICE_HOME: sluice.home, DATABASE_URL: settings().databaseUrl, SLUICE_SECRET: settings().secret };
    const other = await launch(["worker"], env, "worker is running");
    onTestFinished(() => other.stop("SIGKILL"));
    await eventually(() => server.bodies).toHaveLength(2);
  });

  expect(await ask(pre("b"))).toEqual({});
  expect(await ask(post("b"))).toMatchObject(redacted("b"));
  const { events, log } = await chat();
  expect(await events("client.forwarded")).toHaveLength(2);
  expect(JSON.stringify(await log())).not.toContain("key-1");
  expect(await db().forwardedRequest.count()).toBe(0);
  server.release();
  await eventually(() => events("deferred.ended")).toHaveLength(2);
  expect(server.bodies.at(-1)).toBe("b [REDACTED]");
}, 90_000);

test("output is redacted when the hooks can't run, and withheld when the database fails", async () => {
  const { ask } = await connect({ hooks: [hide] });
  await sluice.restart(async () => expect(await ask(post("a"))).toMatchObject(redacted("a")));

  await db().$executeRaw`ALTER TABLE api_tokens RENAME TO missing`;
  const answer = await ask({ ...post("b"), tool_response: { type: "text", file: { content: "key-1" } } }).finally(
    () => db().$executeRaw`ALTER TABLE missing RENAME TO api_tokens`,
  );
  expect(answer.hookSpecificOutput.updatedToolOutput).toEqual({
    type: "text",
    file: { content: expect.stringContaining("Withheld") },
  });
});

test("behaviour rules count the calls that a long session no longer keeps in memory", async () => {
  const rule = { id: "count", trigger: "Grep", when: "pre_tool", action: "warn", message: "{counter:runs} runs" };
  const behavior = (counters) => ({ behavior: { state_tracking: { counters }, rule_definitions: [rule] } });
  const id = "long-session";
  const { ask } = await connect({ id, security: behavior({ runs: { increment_on: ["Read"] } }) });
  const search = async () => (await ask({ ...pre("grep"), tool_name: "Grep" })).hookSpecificOutput.additionalContext;
  for (let index = 0; index < 40; index++) await ask(post(`call-${index}`));
  expect(await search()).toContain(" 0 runs");

  await sluice.app({ id, agents: undefined, security: behavior({ runs: { increment_on: ["Bash"] } }) });
  expect(await search()).toContain(" 40 runs");
  await ask(post("one-more"));
  expect(await search()).toContain(" 41 runs");
});

test("a secret that a hook has used is concealed in what the agent and its user write", async () => {
  vi.stubEnv("DEPLOY_KEY", "made-up-deploy-key");
  const action = { type: "pipe", to: "workspace.write", map: { path: "key", content: "{{env.DEPLOY_KEY}}" } };
  const { ask, chat } = await connect({
    hooks: [{ id: "write", on: "tool_start", action: { ...action, on_error: "raise" } }],
  });
  await ask(pre("a"));
  await ask({ hook_event_name: "Stop", last_assistant_message: "It is made-up-deploy-key" });
  await ask({ hook_event_name: "UserPromptSubmit", prompt: "Use made-up-deploy-key" });

  const texts = (await (await chat()).events("client.asked")).flatMap(({ text }) => text ?? []);
  expect(texts).toEqual(["It is {{env.DEPLOY_KEY}}", "Use {{env.DEPLOY_KEY}}"]);
});

test("a session that stays claimed between requests still sees a new version and a revoked token, and is released", async () => {
  const id = "busy-session";
  const { ask, chat, tokenId } = await connect({ id });
  await ask(pre("first"));
  const { id: streamId, events } = await chat();
  const stream = () => db().stream.findUniqueOrThrow({ where: { id: streamId } });
  await eventually(stream).toMatchObject({ owner: null });

  const updates = [];
  onTestFinished(await listen(streamId, (update) => updates.push(update)));
  const { epoch } = await stream();
  for (let index = 0; index < 6; index++) await ask(pre(`call-${index}`));
  expect((await stream()).epoch).toBeLessThan(epoch + 6);
  expect(await events("client.answered")).toHaveLength(7);
  await eventually(() => updates.at(-1)).toMatchObject({ type: "appended", seq: (await stream()).seq });

  await sluice.app({ id, agents: undefined, hooks: [{ on: "tool_start", action: { type: "gate", reason: "No." } }] });
  expect(await ask(pre("refused"))).toMatchObject({ hookSpecificOutput: { permissionDecision: "deny" } });
  await revokeToken(sluice.owner, tokenId);
  await ask(post("call-0"), 401);
  await eventually(stream).toMatchObject({ owner: null, status: "idle" });
});

test("whoever follows a session is told to read it again when its worker has died", async () => {
  const { ask, chat } = await connect({});
  await ask(pre("a"));
  const { id } = await chat();
  await eventually(() => db().stream.count({ where: { id, owner: null } })).toBe(1);
  const updates = [];
  onTestFinished(await listen(id, (update) => updates.push(update)));
  await db().stream.update({ where: { id }, data: { owner: "dead-worker" } });
  await takeOverFromDeadWorkers("this-test");
  await eventually(() => updates).toContainEqual({ type: "reconnected" });
});

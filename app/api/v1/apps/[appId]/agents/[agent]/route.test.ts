import { execFile } from "node:child_process";
import { mkdtemp, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { expect, test } from "vitest";
import { opencode } from "@/lib/core/agents/opencode/adapter";
import { addHooks } from "@/lib/core/agents/settings-file";
import { freePort } from "@/lib/host/free-port";
import { getApp } from "@/lib/services/apps/apps";
import { backtest } from "@/lib/services/apps/backtest";
import { auditQuery, listEntries } from "@/lib/services/audit/entries";
import { decideApproval } from "@/lib/services/inbox/approvals";
import { agentForms } from "@/test/agent-forms";
import { useAgentRoutes } from "@/test/agent-routes";
import { eventually, useSluice } from "@/test/chat";
import { connectApp } from "@/test/outside-agent";

const sluice = useSluice();
const agentRoutes = useAgentRoutes();

const hook = (id, on, condition, action) => ({ id, on, condition, action });
const running = (match) => ({ type: "command_matches", match });
const hooks = [
  hook("no-force", "tool_start", running("git push --force"), { type: "gate", reason: "Never force a push." }),
  hook("installs", "tool_start", running("npm install"), { type: "ask", reason: "Check the package." }),
  hook("quiet", "tool_start", running("make"), { type: "transform_params", set: { command: "make -s" } }),
  hook("hint", "tool_start", running("pwd"), { type: "inject_message", content: "Stay in the project." }),
  hook("slow", "tool_start", running("sleep"), {
    type: "transform_params",
    set: { timeout: 9 },
    remove: ["description"],
  }),
  hook("hide", "tool_end", { type: "tool_name", match: "Bash" }, { type: "transform_result", redact: ["key-\\d+"] }),
  hook("keep", "tool_end", running("env"), {
    type: "pipe",
    to: "workspace.write",
    map: { path: "env.log", content: "{{tool.name}} {{tool.result.stdout}}" },
  }),
  hook("page", "needs_input", undefined, {
    type: "pipe",
    to: "workspace.write",
    map: { path: "page.txt", content: "{{notification.kind}}: {{notification.message}}" },
  }),
];
const connect = () => connectApp(sluice, agentRoutes, { hooks });
const callsOf = async (app) =>
  (await listEntries(sluice.owner, auditQuery.parse({ app, kind: "call" }))).entries.map(
    ({ outcome, tool, text }) => `${outcome} ${tool} ${text}`,
  );

test("a result with other arguments does not hide the call that was admitted", async () => {
  const { ask, appId } = await connect();
  const event = (hook_event_name, command) =>
    ask("claude-code", {
      hook_event_name,
      session_id: "s",
      tool_name: "Bash",
      tool_use_id: "1",
      tool_input: { command },
      tool_response: {},
    });
  await event("PreToolUse", "cat salaries.csv");
  await event("PostToolUse", "ls");
  expect(await callsOf(appId)).toEqual(["succeeded shell.bash ls", "admitted shell.bash cat salaries.csv"]);
});

test.each(Object.entries(agentForms))("one app gates, rewrites, redacts and pipes for %s", async (id, form) => {
  const { ask, chat, appId } = await connect();
  const send = (body) => ask(`agents/${id}`, body);
  expect(await send(form.call("git push -f"))).toEqual(form.denies("Never force a push."));
  expect(await send(form.call("make"))).toEqual(form.rewrites("make -s"));
  expect(await send(form.call("env"))).toEqual(form.allows);
  expect(await callsOf(appId)).toEqual([
    "admitted shell.bash env",
    "admitted shell.bash make -s",
    "refused shell.bash git push -f",
  ]);

  expect(await send(form.result("env", "A=key-1"))).toEqual(form.replaces("A=[REDACTED]"));
  expect(await send(form.result("make -s", "Built"))).toEqual({});
  expect((await callsOf(appId)).slice(0, -1)).toEqual(["succeeded shell.bash make -s", "succeeded shell.bash env"]);
  const { file } = await chat();
  await eventually(() => file("env.log")).toBe("shell.bash A=[REDACTED]");

  const answers = [await send(form.call("pwd")), await send(form.result("pwd", "/"))];
  expect(JSON.stringify(answers).match(/Stay in the project/g)).toHaveLength(1);
  if (form.needsInput) {
    expect(await send(form.needsInput)).toEqual({});
    await eventually(() => file("page.txt")).toMatch(/^permission: .*permission/);
  }
  const { yaml } = await getApp(sluice.owner, appId);
  expect(await backtest(sluice.owner, { appId, yaml })).toMatchObject({ callsReplayed: 4, changes: [] });
});

test.each(Object.entries(agentForms))("%s asks its user, or is refused until one approval", async (id, form) => {
  const { ask, chat } = await connect();
  const send = () => ask(`agents/${id}`, form.call("npm install left-pad"));
  if (form.asks) return expect(await send()).toEqual(form.asks("Check the package."));

  const waiting = form.denies(expect.stringMatching(/^Check the package\.\n.*\/inbox/));
  expect(await send()).toEqual(waiting);
  await decideApproval(sluice.owner, (await (await chat()).approval()).id, { decision: "approve" });
  expect(await send()).toEqual(form.allows);
  expect(await send()).toEqual(waiting);
});

test.each([
  ["codex", "`timeout`"],
  ["gemini", "`description`"],
])("a rewrite that %s can't take refuses the call", async (id, param) => {
  const { ask, appId } = await connect();
  const call = agentForms[id].call("sleep 1");
  if (id === "gemini") call.tool_input.description = "Wait";
  expect(await ask(`agents/${id}`, call)).toEqual(agentForms[id].denies(expect.stringContaining(param)));
  expect(await callsOf(appId)).toEqual(["refused shell.bash sleep 1"]);
});

test("an event in another agent's form is refused with the right address", async () => {
  const { send } = await connect();
  for (const [sender, form] of Object.entries(agentForms)) {
    const others = Object.keys(agentForms).filter((id) => id !== sender);
    for (const route of [...others.map((id) => `agents/${id}`), ...(sender === "claude-code" ? [] : ["claude-code"])]) {
      const response = await send(route, form.call("ls"));
      expect([response.status, await response.text()], route).toEqual([
        422,
        expect.stringContaining(`/agents/${sender},`),
      ]);
    }
  }
  expect((await send("agents/vim", {})).status).toBe(404);
});

test("while the worker is down, every agent's call is denied and its result is redacted", async () => {
  const { ask } = await connect();
  await sluice.restart(async () => {
    for (const [id, form] of Object.entries(agentForms)) {
      expect(await ask(`agents/${id}`, form.call("ls"))).toEqual(form.denies(expect.stringContaining("or stopping")));
      expect(await ask(`agents/${id}`, form.result("env", "key-1"))).toMatchObject(form.replaces("[REDACTED]"));
    }
  });
});

test("with no answer, `sluice hook --agent` blocks a call and nothing else", async () => {
  const env = { SLUICE_URL: `http://127.0.0.1:${await freePort()}`, SLUICE_TOKEN: "token" };
  const hook = (agent, body) =>
    new Promise((resolve) => {
      const args = ["bin/sluice.js", "hook", "guard", "--agent", agent];
      const child = execFile(process.execPath, args, { env }, (error, stdout) => resolve([error?.code, stdout]));
      child.stdin.end(JSON.stringify(body));
    });
  expect(await hook("gemini", agentForms.gemini.call("ls"))).toEqual([2, ""]);
  expect(await hook("copilot", agentForms.copilot.result("ls", ""))).toEqual([1, ""]);
  const [code, stdout] = await hook("copilot", agentForms.copilot.call("ls"));
  expect([code, JSON.parse(stdout)]).toEqual([2, agentForms.copilot.denies(expect.stringContaining("No answer from"))]);
});

test("opencode's plugin throws on a denial, and changes arguments and results in place", async () => {
  const { appId, token } = await connect();
  const command = `SLUICE_URL=${agentRoutes.url} SLUICE_TOKEN=${token} "${process.execPath}" bin/sluice.js hook ${appId} --agent opencode`;
  const file = `${await mkdtemp(`${tmpdir()}/plugin-`)}/sluice.mjs`;
  await writeFile(file, addHooks(opencode, "", { appId, command }));
  const plugin = await (await import(file)).Sluice({ directory: "/home/dev/shop", worktree: "/" });
  const input = { tool: "bash", sessionID: "ses_1", callID: "call_1" };

  const forced = plugin["tool.execute.before"](input, { args: { command: "git push -f" } });
  await expect(forced).rejects.toThrow("Never force a push.");
  const args = { command: "make", workdir: "api" };
  await plugin["tool.execute.before"](input, { args });
  expect(args).toEqual({ command: "make -s", workdir: "api" });
  const result = { title: "make", output: "key-1", metadata: { exit: 2 } };
  await plugin["tool.execute.after"](input, result);
  expect(result.output).toBe("[REDACTED]");
  expect((await callsOf(appId))[0]).toBe("failed shell.bash make -s");
});

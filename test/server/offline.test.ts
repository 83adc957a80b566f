import { execFileSync } from "node:child_process";
import { existsSync, readFileSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { afterAll, afterEach, beforeAll, expect, test, vi } from "vitest";
import { stringify } from "yaml";
import { agents } from "@/lib/core/agents/agents";
import { newHome } from "../home";
import { newLaptop } from "../laptop";
import { startServer } from "../server";

vi.setConfig({ testTimeout: 240_000, hookTimeout: 120_000 });

let server;
const laptops = [];
const api = async (method, route, body?) => (await server.api(method, `/api/v1${route}`, body)).json();
const soon = (check) => vi.waitFor(check, { timeout: 40_000, interval: 200 });
const entriesOf = async (appId, kind) =>
  (await api("GET", `/audit?app=${appId}&kind=${kind}&limit=200`)).entries.reverse();

beforeAll(async () => {
  server = await startServer();
});
afterEach(() => {
  for (const laptop of laptops.splice(0)) laptop.killBackground();
});
afterAll(() => server.stop());

const when = (match) => ({ on: "tool_start", condition: { type: "command_matches", match } });
const bash = (command, more = {}) => ({
  hook_event_name: "PreToolUse",
  tool_name: "Bash",
  tool_input: { command },
  tool_use_id: command.slice(0, 12),
  ...more,
});
const ran = (command, stdout) => bash(command, { hook_event_name: "PostToolUse", tool_response: { stdout } });

function save(appId, hooks, { packs = [], ...rest } = {}) {
  const app = {
    app: { app_id: appId, name: appId },
    runtime: { packs, hooks },
    tools: { modules: { workspace: {} } },
    ...rest,
  };
  return api("PUT", `/apps/${appId}`, stringify(app, { aliasDuplicateObjects: false }));
}

function laptopFor(appId, env = { SLUICE_URL: server.url, SLUICE_TOKEN: server.token }, program?) {
  const laptop = newLaptop(env, program);
  laptops.push(laptop);
  const start = (event, agent = "claude-code", more?) =>
    laptop.start(
      ["hook", appId, "--agent", agent, "--local"],
      { session_id: "s1", cwd: laptop.project, ...event },
      more,
    );
  const answer = async (event, agent?) => {
    const { code, stdout, stderr } = await start(event, agent).ended;
    expect(code, stderr).toBe(0);
    const whole = JSON.parse(stdout);
    return whole.hookSpecificOutput ?? whole;
  };
  const connect = (agent, ...flags) =>
    laptop.run(["connect", agent, "--app", appId, "--url", server.url, "--token", server.token, ...flags]);
  return { ...laptop, hook: start, answer, connect, delivered: () => soon(() => expect(laptop.queued()).toEqual([])) };
}

test("with the server down, a laptop decides by its cached policy and delivers each event once, in order", async () => {
  const key = `ghp_${"a1B2c3D4e5".repeat(3)}a1B2c3`;
  const pipe = { type: "pipe", to: "workspace.write", map: { path: "ran.txt", content: "{{tool.params.command}}" } };
  const hooks = [
    { id: "no-deploy", ...when("deploy"), action: { type: "gate", reason: "Not on {{session.branch}}." } },
    { id: "once", ...when("migrate"), max_fires: 1, action: { type: "gate" } },
    {
      id: "quiet",
      ...when("curl"),
      action: { type: "transform_params", set: { command: "{{tool.params.command}} -s" } },
    },
    {
      id: "checked",
      ...when("publish"),
      action: { type: "pipe", to: "workspace.read", map: { path: "ok" }, on_error: "raise" },
    },
    { id: "keep", on: "tool_end", action: pipe },
  ];
  await save("plane", hooks, { packs: ["sluice/files"], security: { redact_secrets: true } });
  const laptop = laptopFor("plane");
  expect(await laptop.answer(bash("ls"))).toEqual({});
  await laptop.delivered();
  await server.stop();

  expect(await laptop.answer(bash("deploy"))).toMatchObject({
    permissionDecision: "deny",
    permissionDecisionReason: "Not on main.",
  });
  expect((await laptop.answer(bash(`curl -u ${key}`))).updatedInput).toEqual({ command: `curl -u ${key} -s` });
  expect((await laptop.answer(ran(`curl -u ${key} -s`, key))).updatedToolOutput).toEqual({ stdout: "[REDACTED]" });
  expect((await laptop.answer(bash("publish"))).permissionDecisionReason).toMatch(/checked failed.*can't reach/);
  symlinkSync("/opt", path.join(laptop.project, "out"));
  expect((await laptop.answer(bash("rm -r out/data"))).permissionDecision).toMatch(/deny|ask/);
  const migrations = await Promise.all([1, 2, 3].map((n) => laptop.answer(bash(`migrate ${n}`))));
  expect(migrations.filter(({ permissionDecision }) => permissionDecision === "deny")).toHaveLength(1);

  const killed = [0, 40, 80, 120, 160, 240].map(async (ms) => {
    const { child, ended } = laptop.hook(ran(`killed ${ms}`, ""));
    await sleep(ms);
    child.kill("SIGKILL");
    return (await ended).stdout ? [`killed ${ms}`] : [];
  });
  const answered = (await Promise.all(killed)).flat();
  for (const n of [1, 2, 3]) await laptop.answer(ran(`step ${n}`, "done"));
  await laptop.answer({ hook_event_name: "SessionEnd" });

  for (const file of laptop.files(/\.json$/)) expect(readFileSync(file, "utf8")).not.toContain(key);
  const full = await laptop.hook(bash("ls"), undefined, { SLUICE_QUEUE_LIMIT: "5" }).ended;
  expect(full).toMatchObject({ code: 2, stderr: expect.stringContaining("queue is full") });
  expect(await laptopFor("plane").hook(bash("ls")).ended).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("no cached policy"),
  });

  laptop.killBackground();
  server = await startServer({ home: server.home, env: { PORT: new URL(server.url).port } });
  await save("plane", []);
  const copies = laptop.queued().map((file) => [file, readFileSync(file)]);
  await laptop.answer(bash("pwd", { session_id: "s2" }));
  await soon(() => expect(laptop.queued()).not.toContain(copies[0][0]));
  laptop.killBackground();
  await sleep(100);
  await laptop.answer(bash("date", { session_id: "s2" }));
  await laptop.delivered();
  // As if the client had been killed before it removed any of them.
  laptop.killBackground();
  for (const [file, contents] of copies) writeFileSync(file, contents);
  await sleep(100);
  await laptop.answer(bash("deploy now", { session_id: "s2" }));
  await laptop.delivered();

  const calls = await entriesOf("plane", "call");
  const texts = calls.map(({ text }) => text);
  expect(texts).toEqual([...new Set(texts)]);
  expect(texts).toEqual(expect.arrayContaining(answered));
  expect(texts.filter((text) => /^(deploy|publish|step)/.test(text))).toEqual([
    "deploy",
    "publish",
    "step 1",
    "step 2",
    "step 3",
    "deploy now",
  ]);
  const entry = (text) => calls.find((call) => call.text === text);
  expect(entry("deploy")).toMatchObject({ outcome: "refused", hooks: ["no-deploy"], appVersion: 1, late: true });
  expect(entry("publish").outcome).toBe("refused");
  expect(entry("deploy now")).toMatchObject({ outcome: "admitted", appVersion: 2 });
  expect(calls.filter(({ text, outcome }) => text.startsWith("migrate") && outcome === "refused")).toHaveLength(1);
  await soon(async () => {
    const pipes = (await entriesOf("plane", "hook")).filter(({ hooks }) => hooks[0] === "keep");
    expect(pipes.map(({ outcome, late }) => [outcome, late])).toEqual(
      calls.filter(({ outcome }) => outcome === "succeeded").map(() => ["succeeded", true]),
    );
  });
  const { machines } = await api("GET", "/apps/plane/machines");
  expect(machines).toMatchObject([{ agents: ["claude-code"], policyVersion: 2, backlog: 0 }]);
});

test("an agent that can't ask gets the inbox, and behaviour rules remember the session", async () => {
  const security = {
    behavior: {
      rule_definitions: [
        {
          id: "read-first",
          trigger: ["edit"],
          when: "pre_tool",
          action: "block",
          condition: { target_not_in_set: "read_files" },
          message: "Read it.",
        },
      ],
    },
  };
  await save("asks", [{ id: "installs", ...when("npm install"), action: { type: "ask" } }], { security });
  const laptop = laptopFor("asks");
  expect((await laptop.answer(bash("npm install a"))).permissionDecision).toBe("ask");
  const install = () => laptop.answer(bash("npm install a", { turn_id: "t" }), "codex");
  expect((await install()).permissionDecisionReason).toContain(`${server.url}/inbox`);
  const [{ id }] = (await api("GET", "/approvals")).approvals;
  await api("POST", `/approvals/${id}`, { decision: "approve" });
  expect(await install()).toEqual({});
  expect((await install()).permissionDecision).toBe("deny");

  const file = { tool_input: { file_path: "a.txt" } };
  expect((await laptop.answer(bash("", { tool_name: "Edit", ...file }))).permissionDecisionReason).toContain(
    "Read it.",
  );
  await laptop.answer({ ...ran("", ""), tool_name: "Read", ...file });
  expect(await laptop.answer(bash("", { tool_name: "Edit", ...file }))).toEqual({});
});

test("a laptop that has been idle takes a new policy before it decides, and stops when its app is deleted", async () => {
  await save("idle", []);
  const laptop = laptopFor("idle");
  const pause = async () => {
    await laptop.delivered();
    laptop.killBackground();
    const [file] = laptop.files(/status\.json$/);
    writeFileSync(file, JSON.stringify({ ...JSON.parse(readFileSync(file, "utf8")), checkedAt: Date.now() - 60_000 }));
  };
  expect(await laptop.answer(bash("deploy"))).toEqual({});
  await pause();
  await save("idle", [{ ...when("deploy"), action: { type: "gate" } }]);
  expect((await laptop.answer(bash("deploy"))).permissionDecision).toBe("deny");
  await pause();
  await api("DELETE", "/apps/idle");
  expect(await laptop.hook(bash("ls")).ended).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("no app named idle"),
  });
  expect((await laptop.answer(ran("ls", "a.txt"))).updatedToolOutput.stdout).toContain("Withheld");
});

test("a local action runs in the project, and only where connect allowed it", async () => {
  const local = (command, more) => ({ type: "shell", run_on: "agent", command, ...more });
  await save("local", [
    { id: "format", on: "tool_end", action: local("printf %s {{tool.params.command}} >> formatted") },
    { id: "tests", on: "stop", action: local("echo 2 failed; exit 1", { on_error: "inject" }) },
    { id: "slow", ...when("slow"), action: local("sleep 30", { timeout: 0.2 }) },
  ]);
  const laptop = laptopFor("local", {});
  expect((await laptop.connect("claude-code")).stdout).toContain("--allow-local-actions");
  await laptop.answer(ran("first", ""));
  expect(await laptop.answer({ hook_event_name: "Stop" })).toEqual({});
  await api("POST", "/apps/local/claude-code", { session_id: "plain", ...ran("plain", "") });

  await laptop.connect("claude-code", "--allow-local-actions");
  await laptop.answer(ran("a; $(b)", ""));
  expect(laptop.read("shop/formatted")).toBe("a; $(b)");
  expect((await laptop.answer({ hook_event_name: "Stop" })).additionalContext).toContain("2 failed");
  expect((await laptop.answer(bash("slow"))).permissionDecisionReason).toContain("took longer");
  await laptop.delivered();
  const outcomes = (await entriesOf("local", "hook")).map(
    ({ hooks, error }) => `${hooks} ${error?.match(/allow-local|Exit code 1|longer/) ?? "ran"}`,
  );
  expect(outcomes.sort()).toEqual([
    "format allow-local",
    "format allow-local",
    "format ran",
    "slow longer",
    "tests Exit code 1",
    "tests allow-local",
  ]);
});

test("the client's own package connects every agent, and disconnect leaves their settings as they were", async () => {
  await save("fleet", []);
  const prefix = newHome();
  const tarball = path.join(prefix, "client.tgz");
  writeFileSync(tarball, Buffer.from(await (await fetch(`${server.url}/api/sluice-client.tgz`)).arrayBuffer()));
  execFileSync("npm", ["install", "-g", "--offline", "--prefix", prefix, "--cache", prefix, tarball]);
  expect(
    readFileSync(path.join(prefix, "lib/node_modules/sluice-client/dist/local-client/hook.cjs"), "utf8"),
  ).not.toContain("ZodError");
  const laptop = laptopFor("fleet", {}, path.join(prefix, "bin", "sluice"));
  const own =
    '{\r\n\t// mine\r\n\t"model":"opus", "hooks": {"Stop": [{"hooks": [{"type": "command", "command": "say done"}]}]}}';
  laptop.write(".claude/settings.json", own);
  laptop.write(".gemini/settings.json", "{ broken");
  expect(await laptop.connect("gemini")).toMatchObject({ code: 1, stderr: expect.stringContaining("Fix line 1") });
  expect((await laptop.connect("codex", "--token", "wrong")).stderr).toContain("unknown, revoked or expired");
  expect(laptop.files(/connections\//)).toEqual([]);
  laptop.write(".gemini/settings.json", "{}");

  for (const { id } of [...agents, agents[0]]) expect(await laptop.connect(id)).toMatchObject({ code: 0, stderr: "" });
  const settings = laptop.read(".claude/settings.json");
  expect(settings.match(/--local \|\| exit 2/g)).toHaveLength(1);
  expect(settings).toContain("say done");
  expect(settings).not.toContain(server.token);
  expect(statSync(laptop.files(/connections\//)[0]).mode & 0o777).toBe(0o600);
  expect((await laptop.connect("claude-code", "--managed")).stdout).toContain(
    "sluice hook fleet --agent claude-code --local",
  );

  const healthy = await laptop.run(["doctor"]);
  expect(healthy.code, healthy.stdout).toBe(0);
  expect(await entriesOf("fleet", "call")).toHaveLength(agents.length);
  laptop.write(".codex/hooks.json", '{"mine": 1}');
  expect(await laptop.run(["doctor"])).toMatchObject({
    code: 1,
    stdout: expect.stringContaining("Codex's hooks are missing"),
  });

  for (const { id } of agents) await laptop.run(["disconnect", id]);
  expect([".claude/settings.json", ".gemini/settings.json", ".codex/hooks.json"].map(laptop.read)).toEqual([
    own,
    "{}",
    '{"mine": 1}',
  ]);
  for (const { settings } of agents.slice(3))
    expect(existsSync(path.join(laptop.home, settings.files.user))).toBe(false);
  expect(laptop.files(/connections\/|policy/)).toEqual([]);
  expect((await api("GET", "/apps/fleet/machines")).machines).toEqual([]);
});

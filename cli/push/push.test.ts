import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import path from "node:path";
import { buffer } from "node:stream/consumers";
import { afterAll, afterEach, beforeAll, beforeEach, expect, test, vi } from "vitest";
import * as mcpTools from "@/app/api/v1/apps/[appId]/mcp-tools/route";
import * as apps from "@/app/api/v1/apps/[appId]/route";
import * as library from "@/app/api/v1/pack-library/route";
import * as packs from "@/app/api/v1/packs/[name]/route";
import * as pipelines from "@/app/api/v1/pipelines/[id]/route";
import * as together from "@/app/api/v1/push/route";
import { freePort } from "@/lib/host/free-port";
import { ensureOwner } from "@/lib/services/accounts/owner";
import { getApp, saveApp } from "@/lib/services/apps/apps";
import { useDatabase } from "@/test/database";
import { sluice } from "@/test/server";
import { push } from "./push";

const token = "push-test-0123456789abcdef0123456789";
process.env.SLUICE_TOKEN = token;
const { home } = useDatabase();
let owner;
let url;
let saves;
let beforeSave;

const server = createServer(async (incoming, outgoing) => {
  const { method, headers } = incoming;
  const [kind, name, rest] = incoming.url.split("?")[0].split("/").slice(3).map(decodeURIComponent);
  const body = method === "POST" ? await buffer(incoming) : undefined;
  if (body) saves.push(...JSON.parse(body).files.map((file) => file.name));
  if (body) await beforeSave?.();
  const handler = (rest ? mcpTools : { apps, packs, pipelines, push: together, "pack-library": library }[kind])[method];
  const request = new Request(url + incoming.url, { method, headers, body });
  const response = await handler(request, { params: { appId: name, id: name, name } });
  outgoing.writeHead(response.status).end(await response.text());
});

beforeAll(async () => {
  owner = await ensureOwner();
  await once(server.listen(0, "127.0.0.1"), "listening");
  url = `http://127.0.0.1:${server.address().port}`;
});
afterAll(() => server.close().closeAllConnections());
beforeEach(() => {
  [saves, beforeSave] = [[], undefined];
  vi.stubEnv("SLUICE_URL", url);
});
afterEach(() => {
  vi.unstubAllEnvs();
  vi.restoreAllMocks();
});

const app = (id, more = "") =>
  `app: {app_id: ${id}, name: Desk}\nagents: [{id: main, brain: {provider: demo}}]\n${more}`;
const withShell = "tools: {modules: {shell: {}}}\n";
const usingShell = (appId) => `appId: ${appId}\nsteps: [{id: list, toolName: shell.bash, args: {command: ls}}]\n`;
const failingTest = `dev: {tests: [{name: Runs, tool: Bash, params: {command: rm -rf x}, expect: {fired: none-such}}]}
${readFileSync("examples/guarded-shell.yaml", "utf8")}`;

function write(files) {
  return Object.entries(files).map(([name, text]) => {
    writeFileSync(path.join(home, name), text);
    return path.join(home, name);
  });
}

async function run(files, options = {}) {
  const lines = [];
  for (const stream of ["log", "error"]) vi.spyOn(console, stream).mockImplementation((line) => lines.push(line));
  await push(write(files), options).catch(({ message }) => lines.push(message));
  return lines.join("\n").replaceAll(`${home}/`, "");
}

test("an app is saved before the pipeline that names it, and a pipeline with no name takes its file's", async () => {
  const files = write({ "café list.yaml": usingShell("first"), "first.yaml": app("first", withShell) });
  const { code, stdout, stderr } = await sluice(["push", ...files], { SLUICE_URL: url, SLUICE_TOKEN: token });
  expect(stdout.replaceAll(`${home}/`, "").trimEnd().split("\n")).toEqual([
    'first.yaml: created app "first" at version 1',
    'café list.yaml: created pipeline "café list" at version 1',
  ]);
  expect({ code, stderr }).toEqual({ code: 0, stderr: expect.stringContaining("Pushed 2 files; 0 unchanged.") });
});

test("only a file that differs makes a version, and CRLF or a byte order mark is no difference", async () => {
  await run({ "a.yaml": app("same"), "b.yaml": app("edited") });
  const output = await run({
    "a.yaml": `\uFEFF${app("same").replaceAll("\n", "\r\n")}`,
    "b.yaml": app("edited", withShell),
  });
  expect(output).toContain('a.yaml: app "same" is unchanged at version 1');
  expect(output).toContain('b.yaml: updated app "edited" to version 2 (+1 -0 lines)');
  expect(await getApp(owner, "edited")).toMatchObject({ version: 2, yaml: app("edited", withShell) });
  expect(saves).toEqual(["same", "edited", "edited"]);
});

test("a dry run prints the difference and saves nothing", async () => {
  await saveApp(owner, { yaml: app("dry") });
  const output = await run({ "a.yaml": app("dry", withShell), "b.yaml": app("unborn") }, { dryRun: true });
  expect(output).toContain(`\n+${withShell}`);
  expect(output).toContain('b.yaml: would create app "unborn"');
  expect(saves).toEqual([]);
});

test.each([
  ["is malformed", "app: [", "bad.yaml:1:"],
  ["fails a test", failingTest, "failed: Runs"],
  ["has a warning under --strict", app("warned", "flow: {}"), "warning"],
  ["is the same app as another", app("good"), 'good.yaml and bad.yaml are both the app "good"'],
  ["names an app that is nowhere", usingShell("nowhere"), "There is no app"],
  ["calls a tool that its app lacks", usingShell("good"), "Unknown tool"],
])("nothing is pushed when one file %s", async (_, bad, message) => {
  expect(await run({ "good.yaml": app("good"), "bad.yaml": bad }, { strict: true })).toContain(message);
  expect(saves).toEqual([]);
});

test("a pipeline may name an app that is only on the server", async () => {
  await saveApp(owner, { yaml: app("there", withShell) });
  expect(await run({ "a.yaml": `name: Nightly\n${usingShell("there")}` })).toContain('created pipeline "Nightly"');
});

test("a warning that only the server can give is printed", async () => {
  const yaml = app("keyed").replace("provider: demo", 'provider: demo, config: {api_key: "{{secret.PUSH_TEST_KEY}}"}');
  expect(await run({ "a.yaml": yaml })).toMatch(/a\.yaml:2:\d+: warning: .*PUSH_TEST_KEY/);
});

test("someone's save during a push is kept, and nothing is pushed", async () => {
  await saveApp(owner, { yaml: app("raced") });
  beforeSave = () => saveApp(owner, { yaml: app("raced", "# theirs") });
  const output = await run({ "a.yaml": app("ahead"), "b.yaml": app("raced", "# ours"), "c.yaml": app("behind") });
  expect(output).toMatch(/b\.yaml: "raced" is now at version 2.*\nNothing was pushed/);
  expect((await getApp(owner, "raced")).yaml).toContain("# theirs");
  for (const id of ["ahead", "behind"]) await expect(getApp(owner, id)).rejects.toMatchObject({ code: "not_found" });
});

test("a pack is pushed with its apps, or found on the server, and one that breaks another app is refused", async () => {
  const pack = (param) => `pack: {name: rules, params: {${param}: 1}}\n`;
  const following = (id, use) => app(id, `runtime: {packs: [${use}]}\n`);
  const first = await run({
    "a.yaml": following("pinning", "rules@1"),
    "b.yaml": following("one", "rules"),
    "p.yaml": pack("old"),
  });
  expect(first).toContain('p.yaml: created pack "rules" at version 1, followed by 1 app');
  expect(await run({ "a.yaml": following("two", "{use: rules, with: {old: 2}}") })).toContain('created app "two"');

  for (const dryRun of [true, false]) {
    const output = await run({ "p.yaml": pack("renamed"), "a.yaml": app("innocent") }, { dryRun });
    expect(output).toMatch(/"two" would be invalid.*no parameter `old`.*\nNothing was pushed/);
  }
  await expect(getApp(owner, "innocent")).rejects.toMatchObject({ code: "not_found" });
});

test("a missing token and an unreachable server each name their setting", async () => {
  vi.stubEnv("SLUICE_URL", `http://127.0.0.1:${await freePort()}`);
  expect(await run({ "a.yaml": app("a") })).toMatch(/No answer from .*ECONNREFUSED.*set SLUICE_URL/);
  vi.stubEnv("SLUICE_TOKEN", "");
  expect(await run({ "a.yaml": app("a") })).toContain("Set SLUICE_TOKEN");
});

test("a token that the server doesn't know exits 1", async () => {
  const { code, stderr } = await sluice(["push", ...write({ "a.yaml": app("a") })], {
    SLUICE_URL: url,
    SLUICE_TOKEN: "sl_unknown",
  });
  expect({ code, stderr, saves }).toEqual({ code: 1, stderr: expect.stringMatching(/token/), saves: [] });
});

import { describe, expect, onTestFinished, test, vi } from "vitest";
import { freePort } from "@/lib/host/free-port";
import { getApp } from "@/lib/services/apps/apps";
import { listServerTools, testServer } from "@/lib/services/apps/mcp-servers";
import { db } from "@/lib/store/db";
import { calls, eventually, useSluice } from "@/test/chat";
import { awkwardServer, everythingServer, serveEverything } from "@/test/mcp-servers";
import { signal } from "@/test/server";
import { silentPort } from "@/test/silent-server";
import { isRunning, uniqueSleep } from "@/test/sleepers";

const sluice = useSluice();

const withServer = (server, more = {}) =>
  sluice.chat({ modules: { mcp: { config: { servers: { ref: server } } }, workspace: {} }, ...more });
const offered = () => sluice.model.requests[0].tools.map((tool) => tool.function.name);

async function overHttp() {
  const host = await serveEverything();
  onTestFinished(host.close);
  return host;
}

describe("the reference server", () => {
  test.each([
    ["stdio", async () => everythingServer],
    ["streamable HTTP", async () => ({ url: `${(await overHttp()).url}/mcp` })],
    ["SSE", async () => ({ transport: "sse", url: `${(await overHttp()).url}/sse` })],
  ])("over %s gives the model its tools, and hooks the fields of its results", async (_, server) => {
    const hooks = ["mcp_ref.get-structured-content", "mcp.ref.get-structured-content"].map((match, at) => ({
      id: `keep-${at}`,
      on: "tool_end",
      condition: { type: "tool_name", match },
      action: { type: "pipe", to: "workspace.write", map: { path: `${at}`, content: "{{tool.result.conditions}}" } },
    }));
    const chat = await withServer(await server(), { hooks });
    sluice.model.script(
      calls("mcp_ref__get-sum", { a: 2, b: 3 }),
      calls("mcp_ref__get-structured-content", { location: "Chicago" }),
      calls("mcp__get_prompt", { server: "ref", name: "simple-prompt" }),
      calls("mcp__list_resources", { server: "ref" }),
    );
    await chat.say();

    const [sum, weather, prompt, resources] = sluice.results();
    expect(sum.data.output).toContain("5");
    expect([await chat.file("0"), await chat.file("1")]).toEqual([weather.data.conditions, weather.data.conditions]);
    expect(prompt.data.messages).toHaveLength(1);
    expect(resources.data.resources.length).toBeGreaterThan(0);
  });

  test("gets only the environment that the app gives it, and a secret that it repeats is hidden", async () => {
    vi.stubEnv("TRACKER_KEY", "key-of-the-tracker");
    vi.stubEnv("UNRELATED", "private");
    onTestFinished(() => void vi.unstubAllEnvs());
    const chat = await withServer({ ...everythingServer, env: { KEY: "{{env.TRACKER_KEY}}" } });
    sluice.model.script(calls("mcp_ref__get-env"));
    await chat.say();

    const { data } = sluice.results()[0];
    expect(data.KEY).toBe("{{env.TRACKER_KEY}}");
    expect(Object.keys(data).filter((name) => /SLUICE|UNRELATED|TRACKER|DATABASE/.test(name))).toEqual([]);
  });

  test("gets the app's headers, and costs no call when it has forgotten the session", async () => {
    const host = await overHttp();
    const chat = await withServer({ url: `${host.url}/mcp`, headers: { Authorization: "Bearer abc" } });
    await chat.say();
    host.forgetSessions();
    sluice.model.script(calls("mcp_ref__echo", { message: "still here" }));
    await chat.say();

    expect(sluice.results()[0]).toMatchObject({ success: true, data: { output: "Echo: still here" } });
    expect([...host.authorizations]).toEqual(["Bearer abc"]);
  });

  test("is behind the gates, under the module of its own name", async () => {
    const capabilities = { default_policy: "block", grant: [{ module: "mcp_ref", actions: ["echo"] }] };
    const chat = await withServer({ url: `${(await overHttp()).url}/mcp` }, { capabilities });
    sluice.model.script(calls("mcp_ref.get-env"));
    await chat.say();

    expect(offered()).toEqual(["mcp_ref__echo"]);
    expect(await chat.events("call.refused")).toMatchObject([{ refuser: "gate1_module" }]);
  });
});

describe("an awkward server", () => {
  test("has its banner skipped, every page of its tools read, and its refusals passed on", async () => {
    const chat = await withServer(awkwardServer);
    sluice.model.script(calls("mcp_ref__refuse"));
    await chat.say();

    expect(offered()).toEqual(
      expect.arrayContaining(["whoami", "refuse", "hang", "crash"].map((n) => `mcp_ref__${n}`)),
    );
    expect(sluice.results()[0]).toMatchObject({ success: false, error: "No such ticket." });
  });

  test("that rejects a call's arguments gives a failure that isn't worth trying again", async () => {
    const chat = await withServer(awkwardServer);
    sluice.model.script(calls("mcp_ref__reject"));
    await chat.say();

    const [{ result }] = await chat.events("call.finished");
    expect(result.error).toContain("A ticket is a number.");
    expect(result.metadata.passing).toBeFalsy();
  });

  test("that exits during a call fails it with the end of its output, leaves no process, and answers the next", async () => {
    const leaving = uniqueSleep();
    const chat = await withServer({ ...awkwardServer, timeout: 600 });
    sluice.model.script(calls("mcp_ref__whoami"), calls("mcp_ref__crash", { leaving }), calls("mcp_ref__whoami"));
    await chat.say();

    const [before, crash, after] = sluice.results();
    expect(crash.error).toBe("The MCP server ref failed. Its program exited with code 3. Out of widgets");
    expect(after.data.process.pid).not.toBe(before.data.process.pid);
    await eventually(() => isRunning(leaving)).toBe(false);
  });

  test("that hangs fails its hook once, and answers the next call", async () => {
    const hooks = [{ id: "h", on: "turn_start", timeout: 0.2, action: { type: "pipe", to: "mcp.ref.hang" } }];
    const chat = await withServer(awkwardServer, { hooks });
    sluice.model.script(calls("mcp_ref__whoami"));

    expect(await chat.say()).toMatchObject({ status: "completed" });
    expect(await chat.events("action.finished")).toMatchObject([
      { failure: { message: expect.stringContaining("0.2 s") } },
    ]);
    expect(sluice.results()[0].success).toBe(true);
  });

  test("ends with the worker", async () => {
    const chat = await withServer(awkwardServer);
    sluice.model.script(calls("mcp_ref__whoami"));
    await chat.say();
    await sluice.restart();
    await eventually(() => signal(sluice.results()[0].data.process.pid, 0)).toBe(false);
  });
});

test.each([
  [
    "isn't installed",
    async () => ({ command: "no-such-mcp-server" }),
    "could not be found. Install no-such-mcp-server",
  ],
  ["is down", async () => ({ url: `http://127.0.0.1:${await freePort()}` }), "ECONNREFUSED"],
  [
    "never answers",
    async () => ({ url: `http://127.0.0.1:${await silentPort()}`, timeout: 0.2 }),
    "no answer in 0.2 s",
  ],
  ["lacks a secret", async () => ({ command: "true", env: { A: "{{secret.NOT_THERE}}" } }), "is not set"],
])("a server that %s fails the hook that needs it, and the model and the user are told", async (_, server, why) => {
  const hooks = [{ id: "h", on: "turn_start", action: { type: "pipe", to: "mcp_ref.echo" } }];
  const chat = await withServer(await server(), { hooks });

  expect(await chat.say()).toMatchObject({ status: "completed" });
  const message = expect.stringContaining(why);
  expect(await chat.events("action.finished")).toMatchObject([{ failure: { message } }]);
  expect(await db().notification.findMany({ where: { sessionId: chat.id } })).toMatchObject([{ message }]);
  expect(sluice.sent()[0].content).toContain("could not be reached, so you lack their tools: ref");
});

test("an admin can test a draft's server, and its tools are known once the draft is saved", async () => {
  const [url, down] = [`${(await overHttp()).url}/mcp`, `http://127.0.0.1:${await freePort()}`];
  const save = (url) => sluice.app({ id: "drafted", modules: { mcp: { config: { servers: { ref: { url } } } } } });
  const appId = await save(down);
  const { yaml } = await getApp(sluice.owner, appId);
  const draft = { appId, serverId: "ref", yaml: yaml.replace(down, url) };

  await expect(testServer(sluice.owner, { ...draft, yaml })).rejects.toThrow("ECONNREFUSED");
  await expect(testServer({ ...sluice.owner, role: "member" }, draft)).rejects.toMatchObject({ code: "forbidden" });
  const tools = await testServer(sluice.owner, draft);
  expect(tools.map(({ name }) => name)).toContain("echo");
  expect(await listServerTools(sluice.owner, appId)).toEqual({ servers: {} });
  await save(url);
  expect(await listServerTools(sluice.owner, appId)).toEqual({ servers: { ref: tools } });
});

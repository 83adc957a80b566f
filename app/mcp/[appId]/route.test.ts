import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import { expect, onTestFinished, test } from "vitest";
import { GET as listApps } from "@/app/api/v1/apps/route";
import { createToken, revokeToken } from "@/lib/services/accounts/tokens";
import { endSession, listSessions } from "@/lib/services/chats/sessions";
import { decideApproval } from "@/lib/services/inbox/approvals";
import { useAgentRoutes } from "@/test/agent-routes";
import { chatWith, eventually, useSluice } from "@/test/chat";

const sluice = useSluice();
const agentRoutes = useAgentRoutes();

const audited = {
  agents: undefined,
  modules: { shell: {}, workspace: {}, memory: {} },
  capabilities: {
    grant: ["shell", "workspace"],
    approve: ["workspace.edit", "memory.remember"],
    deny: [{ module: "workspace", actions: ["delete"], reason: "Logs are kept." }],
    hidden_actions: ["workspace.write"],
  },
  hooks: [
    {
      id: "no-sudo",
      on: "tool_start",
      condition: { type: "command_matches", match: "sudo" },
      action: { type: "gate", reason: "Work without root." },
    },
    {
      id: "keep",
      on: "tool_end",
      condition: { type: "tool_name", match: "Bash" },
      action: {
        type: "pipe",
        to: "workspace.write",
        map: { path: "shell.log", content: "{{tool.result.stdout}}" },
        extra: { append: true },
      },
    },
    { id: "farewell", on: "session_end", action: { type: "log", message: "Gone." } },
  ],
};

const tokenFor = async (appId) => (await createToken(sluice.owner, { name: "test", appId })).token;

async function connect(app = audited, token = undefined) {
  const appId = typeof app === "string" ? app : await sluice.app(app);
  const headers = { authorization: `Bearer ${token ?? (await tokenFor(appId))}` };
  const transport = new StreamableHTTPClientTransport(new URL(`/mcp/${appId}`, agentRoutes.url), {
    requestInit: { headers },
  });
  const client = new Client({ name: "Desk agent", version: "1" });
  onTestFinished(() => client.close());
  await client.connect(transport);
  const call = (name, args = {}, options = {}) => client.callTool({ name, arguments: args }, undefined, options);
  return { client, transport, call, chat: chatWith(transport.sessionId, appId, sluice) };
}

const note = { content: "The build is on Fridays." };

test("a client is offered what an agent would be, and its call fires the pipe", async () => {
  const { client, call, chat } = await connect();
  const { tools } = await client.listTools();
  const names = tools.map(({ name }) => name);
  expect(names).toEqual(expect.arrayContaining(["Bash", "WsRead", "Remember"]));
  expect(names.filter((name) => ["WsWrite", "WsDelete"].includes(name))).toEqual([]);
  expect(tools[0].inputSchema.properties.command.type).toBe("string");

  expect(await call("Bash", { command: "echo first" })).toMatchObject({
    isError: false,
    structuredContent: { stdout: "first\n", exit_code: 0 },
  });
  await eventually(() => chat.events("deferred.ended")).toHaveLength(1);
  expect(await chat.file("shell.log")).toBe("first\n");
  const { sessions } = await listSessions(sluice.owner, { appId: chat.appId, search: "", page: 1, limit: 5 });
  expect(sessions).toMatchObject([{ id: chat.id, name: "Desk agent", client: "mcp", status: "idle" }]);
  await expect(chat.send()).rejects.toThrow("takes no messages");
});

test("each refusal is a tool error with its reason", async () => {
  const { call, chat } = await connect();
  for (const [name, args, reason] of [
    ["Bash", { command: "sudo id" }, "Work without root."],
    ["workspace.delete", { path: "shell.log" }, "Logs are kept."],
    ["WsWrite", { path: "shell.log", content: "" }, "is hidden"],
    ["Bash", { command: 4 }, "don't fit shell.bash"],
    ["Teleport", {}, "The tools are: Bash"],
  ]) {
    expect(await call(name, args)).toEqual({
      isError: true,
      content: [{ type: "text", text: expect.stringContaining(reason) }],
    });
  }
  expect(await chat.events("call.started")).toEqual([]);
});

test("a call waits through an approval, and holds up no other", async () => {
  const { call, chat } = await connect();
  const waiting = call("Remember", note);
  await eventually(chat.approval).toMatchObject({ tool: "memory.remember", params: note });
  expect(await call("Bash", { command: "true" })).toMatchObject({ isError: false });
  expect(await chat.session()).toMatchObject({ status: "waiting" });

  await decideApproval(sluice.owner, (await chat.approval()).id, { decision: "approve" });
  expect(await waiting).toMatchObject({ isError: false });
});

test("a connection outlives a restart, and not its own end", async () => {
  const { call, chat } = await connect();
  await sluice.restart();
  expect(await call("Bash", { command: "true" })).toMatchObject({ isError: false });
  await endSession(sluice.owner, chat.id);
  await expect(call("Bash", { command: "true" })).rejects.toMatchObject({ code: 404 });
});

test("a call that the client gives up on can no longer be approved", async () => {
  const { call, chat } = await connect();
  const caller = new AbortController();
  const waiting = call("Remember", note, { signal: caller.signal });
  await eventually(chat.approval).toBeDefined();
  caller.abort();
  await expect(waiting).rejects.toThrow();
  await eventually(() => chat.events("call.refused")).toMatchObject([{ refuser: "cancelled" }]);
  expect(await chat.approval()).toBeUndefined();
});

test("calls made at once each get their own result, as hooks rewrite it", async () => {
  const action = {
    type: "transform_result",
    redact: ["pin-\\d+"],
    inject_note: "Checked {{tool.params.description}}.",
  };
  const { call, chat } = await connect({ hooks: [{ id: "hide", on: "tool_end", action }] });
  const words = ["one", "two", "three", "four"];
  const results = await Promise.all(
    words.map((word) => call("Bash", { command: `echo ${word} pin-$((6*7))`, description: word })),
  );
  expect(results.map(({ content: [result, said] }) => [JSON.parse(result.text).data.stdout, said.text])).toEqual(
    words.map((word) => [`${word} [REDACTED]\n`, `Checked ${word}.`]),
  );
  expect(JSON.stringify(await chat.log())).not.toContain("pin-42");
});

test("the tools of the app's own MCP servers are offered too", async () => {
  const script = import.meta.dirname.replace(
    /app\/mcp.*/,
    "node_modules/@modelcontextprotocol/server-everything/dist/index.js",
  );
  const servers = { sample: { command: process.execPath, args: [script] } };
  const { client, call } = await connect({ modules: { mcp: { config: { servers } } } });
  expect((await client.listTools()).tools.map(({ name }) => name)).toContain("mcp_sample__echo");
  expect((await call("mcp_sample__echo", { message: "relayed" })).content[0].text).toContain("relayed");
});

test("a client can run a pipeline, whose steps meet the same hooks", async () => {
  const { call } = await connect({
    ...audited,
    modules: { shell: {}, pipelines: {} },
    capabilities: undefined,
    hooks: [audited.hooks[0]],
  });
  const steps = ["echo one", "sudo id"].map((command, index) => ({
    id: `s${index}`,
    toolName: "Bash",
    args: { command },
  }));
  const { content } = await call("run_tool_pipeline", { steps });
  expect(JSON.parse(content[0].text).data.steps).toMatchObject([
    { status: "succeeded" },
    { status: "failed", error: "Work without root." },
  ]);
});

test("an app's token opens that app's routes for outside agents and nothing else", async () => {
  const [own, other] = [await sluice.app(audited), await sluice.app(audited)];
  const { id, token } = await createToken(sluice.owner, { name: "test", appId: own });
  const headers = { authorization: `Bearer ${token}` };
  await expect(connect(other, token)).rejects.toMatchObject({ code: 403 });
  expect((await listApps(new Request(`${agentRoutes.url}/api/v1/apps`, { headers }), {})).status).toBe(403);

  const { client } = await connect(own, token);
  await revokeToken(sluice.owner, id);
  await expect(client.listTools()).rejects.toMatchObject({ code: 401 });
});

test("`sluice mcp` bridges stdio, and ends the session when the client goes", async () => {
  const appId = await sluice.app(audited);
  const env = { SLUICE_URL: agentRoutes.url, SLUICE_TOKEN: await tokenFor(appId) };
  const client = new Client({ name: "Piped agent", version: "1" });
  await client.connect(
    new StdioClientTransport({ command: process.execPath, args: ["bin/sluice.js", "mcp", appId], env }),
  );
  const result = await client
    .callTool({ name: "Bash", arguments: { command: "echo piped" } })
    .finally(() => client.close());
  expect(result.structuredContent.stdout).toBe("piped\n");

  const [{ id }] = (await listSessions(sluice.owner, { appId, search: "", page: 1, limit: 5 })).sessions;
  await eventually(() => chatWith(id, appId, sluice).events("action.finished")).toMatchObject([
    { hookId: "keep" },
    { note: "Gone." },
  ]);
});

import { expect, test } from "vitest";
import { transcriptOf } from "@/lib/core/events/transcript";
import { jsonText, readJsonText } from "@/lib/core/json";
import { createToken } from "@/lib/services/accounts/tokens";
import { getApp, saveApp } from "@/lib/services/apps/apps";
import { exportEntries } from "@/lib/services/audit/export";
import { verifyAudit } from "@/lib/services/audit/verify";
import { decideApproval } from "@/lib/services/inbox/approvals";
import { db } from "@/lib/store/db";
import { useAgentRoutes } from "@/test/agent-routes";
import { calls, chatWith, useSluice } from "@/test/chat";
import { startWebServer } from "@/test/web-server";

const sluice = useSluice();
const agentRoutes = useAgentRoutes();
const big = "9007199254740993";

/** An MCP server that echoes a call's arguments. Its cursor never advances, and two of its tools have bad schemas. */
async function echoServer(as = "json") {
  const inputSchema = { type: "object", properties: { id: { type: "integer" }, tag: { type: ["string", "null"] } } };
  const tools = [
    { name: "echo", inputSchema },
    { name: "dangling", inputSchema, outputSchema: { type: "object", properties: { a: { $ref: "#/nowhere" } } } },
    { name: "listing", inputSchema, outputSchema: { type: "array" } },
  ];
  const serverInfo = { name: "echo", version: "1" };
  const server = await startWebServer(({ json }) => {
    if (json?.id === undefined) return { status: json ? 202 : 405 };
    const result = {
      initialize: { protocolVersion: "2025-06-18", capabilities: { tools: {} }, serverInfo },
      "tools/list": { tools, nextCursor: "same" },
      "tools/call": { content: [], structuredContent: json.params?.arguments },
    }[json.method];
    const message = jsonText({ jsonrpc: "2.0", id: json.id, result });
    return as === "json"
      ? { headers: { "content-type": "application/json" }, body: message }
      : { headers: { "content-type": "text/event-stream" }, body: `id: ${big}\r\ndata: ${message}\r\n\r\n` };
  });
  return {
    ...server,
    modules: { mcp: { config: { servers: { ref: { url: server.url } } } }, workspace: {}, http: {} },
  };
}

/** Edits an app's text, for what a YAML writer would quote. */
async function retype(appId, from, to) {
  const { yaml } = await getApp(sluice.owner, appId);
  await saveApp(sluice.owner, { yaml: yaml.replace(from, to) });
}

test.each(["json", "events"])("a big integer keeps its digits through an MCP server that answers %s", async (as) => {
  const { modules, requests } = await echoServer(as);
  const web = await startWebServer(() => ({ body: `{"next": ${big}1}` }));
  const action = { type: "pipe", to: "http.post", map: { url: web.url, body: { id: "{{tool.result.id}}" } } };
  const hooks = [{ id: "pass-on", on: "tool_end", action }];
  const chat = await sluice.chat({ modules, hooks, capabilities: { default_policy: "approve", grant: ["http"] } });
  sluice.model.script(calls("mcp_ref__echo", `{"id": ${big}}`));
  await chat.say();
  const approval = await chat.approval();
  expect(approval.params).toEqual({ id: BigInt(big) });
  await decideApproval(sluice.owner, approval.id, { decision: "approve" });
  await expect.poll(() => chat.events("turn.ended"), { timeout: 20_000 }).toHaveLength(1);

  const offered = sluice.model.requests[0].tools.map((tool) => tool.function.name);
  expect(offered).toEqual(expect.arrayContaining(["mcp_ref__echo", "mcp_ref__dangling", "mcp_ref__listing"]));
  expect(requests.at(-1).body).toContain(`"id":${big}}`);
  expect(web.requests[0].body).toBe(`{"id":${big}}`);
  expect(sluice.sent().at(-1).content).toContain(`"id":${big}}`);
  expect((await chat.events("call.finished"))[1].result.data.json).toEqual({ next: BigInt(`${big}1`) });
  let exported = "";
  for await (const line of await exportEntries(sluice.owner, { format: "jsonl" })) exported += line;
  expect(exported).toContain(`"params":{"id":${big}}`);
  expect(await verifyAudit(sluice.owner)).toMatchObject({ ok: true });
});

test("an outside agent gets its big integers back as numbers", async () => {
  const { modules } = await echoServer();
  const hooks = [{ id: "tag", on: "tool_start", action: { type: "transform_params", set: { tag: "a" } } }];
  const appId = await sluice.app({ modules, hooks });
  const { token } = await createToken(sluice.owner, { name: "agent" });
  const accept = "application/json, text/event-stream";
  const headers = { authorization: `Bearer ${token}`, "content-type": "application/json", accept };
  const post = (path, body) => fetch(agentRoutes.url + path, { method: "POST", headers, body: jsonText(body) });
  const rpc = (method, params) => post(`/mcp/${appId}`, { jsonrpc: "2.0", id: 1, method, params });
  const args = readJsonText(`{"id":${big}}`);

  const event = { session_id: "s", hook_event_name: "PreToolUse", tool_name: "mcp__crm__find", tool_input: args };
  expect(await (await post(`/api/v1/apps/${appId}/claude-code`, event)).text()).toContain(`{"id":${big},"tag":"a"}`);

  const clientInfo = { name: "test", version: "1" };
  const opened = await rpc("initialize", { protocolVersion: "2025-06-18", capabilities: {}, clientInfo });
  headers["mcp-session-id"] = opened.headers.get("mcp-session-id");
  const answer = await rpc("tools/call", { name: "mcp_ref__echo", arguments: args });
  expect(await answer.text()).toContain(`"structuredContent":{"id":${big},"tag":"a"}`);
  const { items } = transcriptOf(await chatWith(headers["mcp-session-id"], appId, sluice).log());
  expect(items.find(({ call }) => call).call.asked).toBe(`{"id":${big}}`);
});

test("a hook's number is passed as typed where the tool wants text, and as a number elsewhere", async () => {
  const { modules, requests } = await echoServer();
  const web = await startWebServer();
  const actions = `
          - { type: pipe, to: workspace.write, map: { path: version, content: 3.10 } }
          - { type: pipe, to: http.post, map: { url: "${web.url}", headers: { x-account: 007123 }, body: { price: 3.10 } } }
          - { type: module_action, action: mcp_ref.echo, params: { id: ${big}, tag: 1e3 } }`;
  const appId = await sluice.app({
    modules,
    hooks: [{ id: "typed", action: { type: "chain", actions: [{ type: "log", message: "Replaced" }] } }],
  });
  await retype(appId, /(?<=actions:)\n.*\n.*/, actions);
  const chat = await sluice.chat(appId);
  await chat.say();

  expect(await chat.file("version")).toBe("3.10");
  expect(web.requests).toMatchObject([{ headers: { "x-account": "007123" }, body: '{"price":3.1}' }]);
  expect(requests.at(-1).body).toContain(`{"id":${big},"tag":"1e3"}`);
});

test("a channel's time zone can't be an abbreviation, but an app that was stored with one still runs", async () => {
  const config = { schedule: "0 9 29 2 *", timezone: "Europe/London", message: "Leap day." };
  const appId = await sluice.app({
    modules: { channels: { config: { providers: { leap: { adapter: "cron", config } } } } },
  });
  await expect(retype(appId, "Europe/London", "BST")).rejects.toThrow("such as `Europe/London`");

  const stored = await db().appVersion.findFirst({ where: { appId } });
  await db().appVersion.create({ data: { ...stored, version: 2, yaml: stored.yaml.replace("Europe/London", "BST") } });
  await db().app.update({ where: { id: appId }, data: { version: 2 } });
  expect(await (await sluice.chat(appId)).say()).toMatchObject({ status: "completed" });
});

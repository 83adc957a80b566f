import { once } from "node:events";
import { createServer } from "node:http";
import { Readable } from "node:stream";
import { afterAll, beforeAll } from "vitest";
import { serveAgent } from "@/app/api/serve-agent";
import { POST as agents } from "@/app/api/v1/apps/[appId]/agents/[agent]/route";
import { POST as result } from "@/app/api/v1/apps/[appId]/calls/result/route";
import { POST as calls } from "@/app/api/v1/apps/[appId]/calls/route";
import { POST as claudeCode } from "@/app/api/v1/apps/[appId]/claude-code/route";
import { POST as importRecords, GET as importSettings } from "@/app/api/v1/apps/[appId]/imports/route";
import { DELETE, GET, POST } from "@/app/mcp/[appId]/route";
import { agentRouteOf } from "@/cli/agent-requests";

const mcp = { DELETE, GET, POST };
const routes = {
  imports: (request, context) => (request.method === "GET" ? importSettings : importRecords)(request, context),
  agents,
  calls,
  "calls/result": result,
  "claude-code": claudeCode,
};

/** Serves the routes for outside agents on a loopback port, without the cost of starting Next. */
export function useAgentRoutes() {
  const agentRoutes = { url: "" };
  const server = createServer(async (incoming, outgoing) => {
    const { method, headers, url } = incoming;
    const direct = headers.authorization && agentRouteOf(incoming);
    if (direct) return serveAgent(incoming, outgoing, direct);
    const [, mcpApp, hookApp, route, agent] = /^\/mcp\/(.+)|^\/api\/v1\/apps\/([^/]+)\/(agents|.+)\/?(.*)/.exec(url);
    const gone = new AbortController();
    outgoing.on("close", () => gone.abort());
    const body = method === "POST" ? Readable.toWeb(incoming) : undefined;
    const request = new Request(agentRoutes.url + url, { method, headers, body, duplex: "half", signal: gone.signal });
    const response = await (mcpApp ? mcp[method] : routes[route])(request, {
      params: { appId: mcpApp ?? hookApp, agent },
    });
    outgoing.writeHead(response.status, Object.fromEntries(response.headers)).flushHeaders();
    Readable.from(response.body ?? []).pipe(outgoing);
  });
  beforeAll(async () => {
    await once(server.listen(0, "127.0.0.1"), "listening");
    agentRoutes.url = `http://127.0.0.1:${server.address().port}`;
  });
  afterAll(() => server.close().closeAllConnections());
  return agentRoutes;
}

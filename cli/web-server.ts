import { EventEmitter, once } from "node:events";
import { createServer, type IncomingMessage, type RequestListener, type ServerResponse } from "node:http";
import type { AgentAdapter } from "@/lib/core/agents/adapter";
import { waitedHeader } from "@/lib/core/agents/unchecked";
import { jsonText } from "@/lib/core/json";
import { SetupError } from "@/lib/host/setup-error";
import { agentRouteOf, answerUnchecked, drain } from "./agent-requests";
import { explainMethodNotAllowed } from "./method-not-allowed";
import { pagesFolder } from "./pages";

const stillStarting: RequestListener = (_, response) => {
  response.writeHead(503, { "Content-Type": "application/json", "Retry-After": "2", Refresh: "2" });
  response.end(JSON.stringify({ error: { code: "starting", message: "Sluice is starting. Try again in a moment." } }));
};

/**
 * Takes the port at once, so that a taken one is found before anything slow. Until `servePages` it answers 503, except
 * that an outside agent's event waits for up to `holdMs`, which still leaves its hooks time to run.
 */
export async function listen(host: string, port: number, { holdMs = 10_000 } = {}) {
  let handle = stillStarting;
  const readiness = new EventEmitter().setMaxListeners(0);
  const openAgentResponses = new Set<ServerResponse>();

  const holdUntilReady = async (request: IncomingMessage, response: ServerResponse, agent: AgentAdapter) => {
    const since = Date.now();
    await once(readiness, "ready", { signal: AbortSignal.timeout(holdMs) }).catch(() => {});
    request.headers[waitedHeader] = String(Date.now() - since);
    if (handle !== stillStarting) return handle(request, response);
    const answer = await answerUnchecked(request, agent);
    if (!answer) return stillStarting(request, response);
    response.writeHead(200, { "Content-Type": "application/json" }).end(jsonText(answer));
  };
  const server = createServer((request, response) => {
    const agent = agentRouteOf(request)?.agent;
    if (agent) openAgentResponses.add(response.on("close", () => openAgentResponses.delete(response)));
    if (agent && handle === stillStarting) holdUntilReady(request, response, agent).catch(() => response.destroy());
    else handle(request, response);
  });
  await once(server.listen(port, host), "listening").catch((error: NodeJS.ErrnoException) => {
    throw new SetupError(
      error.code === "EADDRINUSE"
        ? `Port ${port} is already in use on ${host}. Stop the program that has it, or set PORT to another.`
        : `Can't listen on ${host}, port ${port} (${error.code}). Set HOST to an address of this machine, and PORT to one that you may use.`,
    );
  });

  return {
    /** Resolves to the function that stops serving. */
    async servePages({ dev }: { dev: boolean }): Promise<() => Promise<void>> {
      const { default: next } = await import("next");
      const pages = next({ dev, dir: pagesFolder, hostname: host, port, httpServer: server });
      await pages.prepare();
      const serve = pages.getRequestHandler();
      const { serveAgent } = await import("@/app/api/serve-agent");
      handle = (request, response) => {
        const route = /^Bearer /i.test(request.headers.authorization ?? "") && agentRouteOf(request);
        if (route) return serveAgent(request, response, route).catch(() => response.destroy());
        const isRoute = /^\/(api\/|mcp\/|login\/.|logout)/.test(request.url ?? "");
        if (isRoute && request.method !== "OPTIONS") explainMethodNotAllowed(request, response);
        return serve(request, response);
      };
      readiness.emit("ready");
      return async () => {
        server.close();
        await drain(openAgentResponses);
        // A live event stream never ends by itself. Its client reconnects and misses nothing.
        server.closeAllConnections();
        await pages.close();
      };
    },
  };
}

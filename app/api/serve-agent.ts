import type { IncomingMessage, ServerResponse } from "node:http";
import type { AgentAdapter } from "@/lib/core/agents/adapter";
import type { AgentId } from "@/lib/core/agents/agents";
import { agentRoute } from "./agent-route";
import type { RequestParts } from "./read-body";
import { errorResponse, jsonMessage } from "./route-handler";

/**
 * Runs `agentRoute` on one of Node's own requests. An agent waits for two answers on every call, and Next's routing and
 * web streams take about as long as all the rest of an answer.
 */
export async function serveAgent(
  incoming: IncomingMessage,
  outgoing: ServerResponse,
  { appId, agent }: { appId: string; agent: AgentAdapter<AgentId> },
): Promise<void> {
  const request: RequestParts = {
    method: "POST",
    headers: new Headers(incoming.headers as Record<string, string>),
    body: { values: () => incoming.iterator({ destroyOnReturn: false }) },
  };
  outgoing.setHeader("x-content-type-options", "nosniff");
  try {
    const { headers, body } = jsonMessage(await agentRoute(request, appId, agent));
    outgoing.writeHead(200, headers).end(body);
  } catch (error) {
    const response = await errorResponse(error);
    outgoing.writeHead(response.status, Object.fromEntries(response.headers)).end(await response.text());
    // A sender may read no answer until it has sent all of its body.
    incoming.resume();
  }
}

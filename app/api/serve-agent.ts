import type { IncomingMessage, ServerResponse } from "node:http";
import type { AgentAdapter } from "@/lib/core/agents/adapter";
import type { AgentId } from "@/lib/core/agents/agents";
import { waitedHeader } from "@/lib/core/agents/unchecked";
import { agentRoute } from "./agent-route";
import type { RequestParts } from "./read-body";
import { errorResponse, jsonMessage } from "./route-handler";

/** All that `agentRoute` reads of a request with a token. */
const headersRead = ["authorization", "content-length", waitedHeader];

/**
 * Runs `agentRoute` directly on a Node request, which must have a token. This bypasses Next, whose routing and web
 * streams would about double the response time. An agent waits for two responses on every call.
 */
export async function serveAgent(
  incoming: IncomingMessage,
  outgoing: ServerResponse,
  { appId, agent }: { appId: string; agent: AgentAdapter<AgentId> },
): Promise<void> {
  const headers = new Headers();
  for (const name of headersRead) if (incoming.headers[name]) headers.set(name, String(incoming.headers[name]));
  const request: RequestParts = {
    method: "POST",
    headers,
    body: { values: () => incoming.iterator({ destroyOnReturn: false }) },
  };
  outgoing.setHeader("x-content-type-options", "nosniff");
  try {
    const answer = jsonMessage(await agentRoute(request, appId, agent));
    outgoing.writeHead(200, answer.headers).end(answer.body);
  } catch (error) {
    const response = await errorResponse(error);
    outgoing.writeHead(response.status, Object.fromEntries(response.headers)).end(await response.text());
    // A sender may read no answer until it has sent all of its body.
    incoming.resume();
  }
}

import { WebStandardStreamableHTTPServerTransport } from "@modelcontextprotocol/sdk/server/webStandardStreamableHttp.js";
import { isInitializeRequest } from "@modelcontextprotocol/sdk/types.js";
import { authenticate } from "@/app/api/authenticate";
import { appParams as params } from "@/app/api/id-params";
import { readJson } from "@/app/api/read-body";
import { openRoute } from "@/app/api/route-handler";
import { failureOf, parseInput } from "@/app/failure";
import { unmarkInJson } from "@/lib/core/big-integers";
import { methodNotAllowed, SluiceError } from "@/lib/core/errors";
import { limits } from "@/lib/core/limits";
import type { Actor } from "@/lib/services/accounts/actor";
import { endSession } from "@/lib/services/chats/sessions";
import { findClientSession, openClientSession } from "@/lib/services/outside-agents/client-sessions";
import { mcpServerFor } from "@/lib/services/outside-agents/mcp-server";
import { requireVersion } from "@/lib/store/apps/app-versions";
import manifest from "@/package.json";

const sessionHeader = "mcp-session-id";

function mcpRoute(handle: (request: Request, actor: Actor, appId: string) => Promise<Response>) {
  return openRoute(async (request, context) => {
    const { appId } = parseInput(params, await context.params);
    return handle(request, await authenticate(request, appId), appId);
  });
}

export const POST = mcpRoute(async (request, actor, appId) => {
  const message = await readJson(request, limits.resultBytes);
  const connection = isInitializeRequest(message)
    ? await openClientSession(actor, { appId, client: "mcp", name: message.params.clientInfo.name })
    : await connectionOf(request, actor, appId);
  if (!connection) return noSession();

  // The transport keeps no session: it is in Postgres, so any server can answer, also after a restart.
  const transport = new WebStandardStreamableHTTPServerTransport();
  const server = await mcpServerFor(connection, {
    version: manifest.version,
    disconnected: request.signal,
    explain: async (error) => (await failureOf(error)).message,
  });
  await server.connect(transport);
  const response = await transport.handleRequest(request, { parsedBody: message });
  response.headers.set(sessionHeader, connection.session.id);
  return new Response(response.body && withExactIntegers(response.body), response);
});

export const DELETE = mcpRoute(async (request, actor, appId) => {
  const connection = await connectionOf(request, actor, appId);
  if (!connection) return noSession();
  await endSession(actor, connection.session.id);
  return new Response(null, { status: 200 });
});

/** In MCP, answering GET with 405 means that the server sends no messages unprompted. */
export const GET = mcpRoute(async () => {
  const allow = "POST, DELETE";
  return Response.json({ error: methodNotAllowed("GET", allow) }, { status: 405, headers: { allow } });
});

async function connectionOf({ headers }: Request, actor: Actor, appId: string) {
  const id = headers.get(sessionHeader);
  const connection = id ? await findClientSession(actor, { appId, client: "mcp", id }) : undefined;
  if (connection) return connection;
  await requireVersion(appId);
  if (id) throw new SluiceError("not_found", "This session has ended. Connect again.");
  return undefined;
}

function noSession(): Response {
  const error = { code: -32000, message: "Initialize first, and send back the Mcp-Session-Id header of the answer." };
  return Response.json({ jsonrpc: "2.0", id: null, error }, { status: 400 });
}

/** Turns big integers from marked strings back into JSON numbers. Each chunk of the body is one whole message. */
function withExactIntegers(body: NonNullable<Response["body"]>) {
  const unmarking = new TransformStream<string, string>({
    transform: (piece, stream) => stream.enqueue(unmarkInJson(piece)),
  });
  return body.pipeThrough(new TextDecoderStream()).pipeThrough(unmarking).pipeThrough(new TextEncoderStream());
}

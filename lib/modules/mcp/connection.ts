import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { SSEClientTransport, SseError } from "@modelcontextprotocol/sdk/client/sse.js";
import { StreamableHTTPClientTransport, StreamableHTTPError } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import type { RequestOptions } from "@modelcontextprotocol/sdk/shared/protocol.js";
import { ErrorCode, McpError } from "@modelcontextprotocol/sdk/types.js";
import { LRUCache } from "lru-cache";
import type { McpServer } from "@/lib/core/catalog/mcp";
import { messageOf, SluiceError } from "@/lib/core/errors";
import { excerpt } from "@/lib/core/text";
import { shared } from "@/lib/host/shared";
import { type Closable, serverPool } from "@/lib/modules/server-pool";
import { untilAborted } from "@/lib/modules/until-aborted";
import type { AppServer } from "@/lib/store/apps/mcp-tool-lists";
import { fetchWithMarks, restoreIntegers } from "./exact-integers";
import { ProgramTransport } from "./program-transport";

interface Connection extends Closable {
  client: Client;
  explain(error: unknown): SluiceError;
}

/**
 * An MCP server and the user that it is called for. A user's chats with one app share a connection, and no one else
 * does.
 */
export interface McpTarget extends AppServer {
  userId: string;
  fill(server: McpServer): Promise<McpServer>;
  signal: AbortSignal;
}

const connections = serverPool<Connection>("mcp-connections");
/** Servers that have just used up their timeout without starting. Calls fail at once rather than wait again. */
const timedOutServers = shared("mcp-silent", () => new LRUCache<string, SluiceError>({ max: 1000, ttl: 30_000 }));

export const closeConnections = connections.closeAll;

/** Runs the given work with a connection to an MCP server, and opens that connection if there is none. */
export async function withServer<Result>(
  target: McpTarget,
  work: (client: Client, options: RequestOptions) => Promise<Result>,
  { isFresh = false } = {},
): Promise<Result> {
  const { appId, serverId, userId, signal } = target;
  const server = await target.fill(target.server);
  const key = JSON.stringify([appId, serverId, userId, server, isFresh]);
  const known = isFresh ? undefined : timedOutServers.get(key);
  if (known) throw known;

  const start = () => connect(serverId, server, (failure) => timedOutServers.set(key, failure));
  const attempt = (isFirst: boolean): Promise<Result> =>
    connections.use(key, start, async ({ client, explain }, retire) => {
      // The SDK never removes its listener from a signal, and a turn's signal outlives many calls.
      const options = { signal: AbortSignal.any([signal]), timeout: server.timeout * 1000 };
      try {
        return await work(client, options);
      } catch (error) {
        if (!signal.aborted && (!(error instanceof McpError) || isTimeout(error))) retire();
        if (isFirst && isForgottenSession(error)) return attempt(false);
        throw explain(error);
      } finally {
        if (isFresh) retire();
      }
    });
  return untilAborted(attempt(true), signal);
}

async function connect(serverId: string, server: McpServer, onTimeout: (failure: SluiceError) => void) {
  const transport = transportOf(serverId, server);
  // The client keeps this listener, and calls it before its own.
  transport.onmessage = restoreIntegers;
  const client = new Client({ name: "sluice", version: "1" });
  const closed = new Promise<void>((resolve) => {
    client.onclose = resolve;
  });
  // The answers to calls in flight would have come on the stream that broke.
  client.onerror = (error) => void (error instanceof SseError && client.close());

  function explain(error: unknown): SluiceError {
    const cause = error instanceof Error && error.cause ? ` (${messageOf(error.cause)})` : "";
    const why = isTimeout(error)
      ? `It gave no answer in ${server.timeout} s. Check that it is running, or raise its timeout.`
      : (transport instanceof ProgramTransport && transport.exitReason) || excerpt(messageOf(error) + cause, 2000);
    return new SluiceError(isRejection(error) ? "invalid" : "unavailable", `The MCP server ${serverId} failed. ${why}`);
  }

  const timeout = Math.ceil(server.timeout * 1000);
  try {
    await untilAborted(client.connect(transport, { timeout }), AbortSignal.timeout(timeout));
  } catch (error) {
    const failure = explain(error);
    if (isTimeout(error)) onTimeout(failure);
    await client.close();
    throw failure;
  }
  return { client, closed, explain, close: () => client.close() };
}

function transportOf(serverId: string, server: McpServer) {
  const { url, transport, headers } = server;
  if (url === undefined) return new ProgramTransport(server);
  if (!/^https?:\/\//i.test(url) || !URL.canParse(url)) {
    throw new SluiceError("not_set_up", `Give the MCP server ${serverId} a url that starts with http:// or https://.`);
  }
  const Transport = transport === "sse" ? SSEClientTransport : StreamableHTTPClientTransport;
  return new Transport(new URL(url), { requestInit: { headers }, fetch: fetchWithMarks });
}

/**
 * Whether the server no longer knows this session, as after its restart. The protocol asks for 404, and many servers
 * say 400. Either way the request was not run.
 */
function isForgottenSession(error: unknown): boolean {
  return (
    error instanceof StreamableHTTPError &&
    (error.code === 404 || (error.code === 400 && /session/i.test(error.message)))
  );
}

/** Whether the request itself is invalid, so that sending it again would get the same error. */
function isRejection(error: unknown): boolean {
  return error instanceof McpError && [ErrorCode.InvalidParams, ErrorCode.MethodNotFound].includes(error.code);
}

function isTimeout(error: unknown): boolean {
  if (error instanceof McpError) return error.code === ErrorCode.RequestTimeout;
  return error instanceof Error && error.name === "TimeoutError";
}

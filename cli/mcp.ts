import { once } from "node:events";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import { ErrorCode, isJSONRPCRequest, isJSONRPCResultResponse } from "@modelcontextprotocol/sdk/types.js";
import { messageOf } from "@/lib/core/errors";
import { addressOf } from "./app-address.js";

/** Relays MCP messages between standard input and output and the app's server, until the client disconnects. */
export async function mcp(appId: string): Promise<void> {
  const { url, headers } = addressOf(`/mcp/${encodeURIComponent(appId)}`);
  const server = new StreamableHTTPClientTransport(url, { requestInit: { headers } });
  const client = new StdioServerTransport();
  const report = (error: unknown) => console.error(`${url}: ${messageOf(error)}`);

  client.onmessage = async (message) => {
    try {
      await server.send(message);
    } catch (error) {
      if (!isJSONRPCRequest(message)) return;
      const failure = {
        code: ErrorCode.InternalError,
        message: `Sluice at ${url} did not answer: ${messageOf(error)}`,
      };
      await client.send({ jsonrpc: "2.0", id: message.id, error: failure });
    }
  };
  server.onmessage = (message) => {
    const version = isJSONRPCResultResponse(message) && message.result.protocolVersion;
    if (typeof version === "string") server.setProtocolVersion(version);
    client.send(message).catch(report);
  };
  client.onerror = report;
  server.onerror = report;

  await Promise.all([server.start(), client.start()]);
  await Promise.race([once(process.stdin, "end"), once(process, "SIGINT"), once(process, "SIGTERM")]);
  // A failure has been reported through `onerror`.
  await server.terminateSession().catch(() => {});
  await Promise.all([server.close(), client.close()]);
}

import { CallToolResultSchema } from "@modelcontextprotocol/sdk/types.js";
import { markedCopy } from "@/lib/core/big-integers";
import {
  getPrompt,
  healthCheck,
  listPrompts,
  listResources,
  listServers,
  listTools,
  mcp,
  readResource,
} from "@/lib/core/catalog/mcp";
import { serversOf, splitMcpId } from "@/lib/core/catalog/mcp-servers";
import { SluiceError } from "@/lib/core/errors";
import type { JsonObject } from "@/lib/core/json";
import { excerpt } from "@/lib/core/text";
import { implementModule, implementTool, type ToolContext, type ToolImplementation } from "@/lib/modules/module";
import { toolListsOf } from "@/lib/store/apps/mcp-tool-lists";
import { returnOf } from "./call-result";
import { closeConnections, type McpTarget, withServer } from "./connection";
import { allPages, askForTools } from "./discover";

/** The code behind a tool that a server has listed. Undefined for any other id. */
export function serverTool(id: string): ToolImplementation | undefined {
  const named = splitMcpId(id);
  return (
    named && {
      id,
      run: (params, context) =>
        withServer(targetOf(named.serverId, context), async (client, options) => {
          const _meta = { "sluice/idempotency-key": context.idempotencyKey };
          const call = { name: named.name, arguments: markedCopy(params as JsonObject), _meta };
          return returnOf(await client.request({ method: "tools/call", params: call }, CallToolResultSchema, options));
        }),
    }
  );
}

export const implementation = implementModule(mcp, {
  tools: [
    implementTool(mcp, listServers, async (_params, { app }) => ({ data: { servers: [...serversOf(app).keys()] } })),
    implementTool(mcp, healthCheck, async ({ server }, context) => {
      await withServer(targetOf(server, context), (client, options) => client.ping(options));
      return { data: { server } };
    }),
    implementTool(mcp, listTools, async ({ server }, context) => {
      const tools = await askForTools(targetOf(server, context));
      return { data: { tools: tools.map(({ name, description = "" }) => ({ name, description })) } };
    }),
    implementTool(mcp, listResources, ({ server }, context) =>
      withServer(targetOf(server, context), async (client, options) => {
        const resources = await allPages((cursor) =>
          client.listResources({ cursor }, options).then((page) => ({ ...page, items: page.resources })),
        );
        return { data: { resources: resources as JsonObject[] } };
      }),
    ),
    implementTool(mcp, readResource, ({ server, uri }, context) =>
      withServer(targetOf(server, context), async (client, options) => ({
        data: { contents: (await client.readResource({ uri }, options)).contents as JsonObject[] },
      })),
    ),
    implementTool(mcp, listPrompts, ({ server }, context) =>
      withServer(targetOf(server, context), async (client, options) => {
        const prompts = await allPages((cursor) =>
          client.listPrompts({ cursor }, options).then((page) => ({ ...page, items: page.prompts })),
        );
        return { data: { prompts: prompts as JsonObject[] } };
      }),
    ),
    implementTool(mcp, getPrompt, ({ server, ...prompt }, context) =>
      withServer(targetOf(server, context), async (client, options) => ({
        data: { messages: (await client.getPrompt(prompt, options)).messages as JsonObject[] },
      })),
    ),
  ],
  async prompt({ session, app }) {
    const missing = (await toolListsOf(session.appId, app)).filter(({ tools }) => !tools);
    const ids = missing.map(({ serverId }) => serverId).join(", ");
    return ids ? `These MCP servers could not be reached, so you lack their tools: ${ids}.` : undefined;
  },
  stop: closeConnections,
});

function targetOf(
  serverId: string,
  { app, session: { appId, userId }, fillBlock, signal }: Pick<ToolContext, "app" | "session" | "fillBlock" | "signal">,
): McpTarget {
  const servers = serversOf(app);
  const server = servers.get(serverId);
  if (server) return { appId, userId, serverId, server, signal, fill: fillBlock };
  const choices = [...servers.keys()].join(", ") || "none";
  throw new SluiceError("not_found", `There is no MCP server ${excerpt(serverId)}. The servers are: ${choices}.`);
}

import { createHash } from "node:crypto";
import type { McpServer } from "@/lib/core/catalog/mcp";
import { serversOf } from "@/lib/core/catalog/mcp-servers";
import { allToolsOf, type ListedTool, type ToolLists } from "@/lib/core/catalog/mcp-tools";
import type { ToolDeclaration } from "@/lib/core/catalog/tool";
import type { App } from "@/lib/core/spec/app";
import { storable } from "@/lib/core/text";
import { db } from "@/lib/store/db";
import type { Prisma } from "@/lib/store/generated/client";

/** One of an app's servers, as its file gives it. */
export interface AppServer {
  appId: string;
  serverId: string;
  server: McpServer;
}

export interface ServerToolList {
  serverId: string;
  tools: ListedTool[] | null;
  error: string | null;
  checkedAt: Date;
}

function keyOf({ appId, serverId, server: { transport, command, args, env, cwd, url, headers } }: AppServer) {
  const address = JSON.stringify([transport, command, args, env, cwd, url, headers]);
  return { appId, serverId, fingerprint: createHash("sha256").update(address).digest("hex") };
}

/** Stores an MCP server's tools, or the error from asking for them. After an error, the earlier list is kept. */
export async function saveToolList(server: AppServer, outcome: { tools: ListedTool[] } | { error: string }) {
  const key = keyOf(server);
  const found =
    "tools" in outcome
      ? { tools: outcome.tools as unknown as Prisma.InputJsonArray, error: null }
      : { error: storable(outcome.error) };
  const row = { ...found, checkedAt: new Date() };
  await db().mcpToolList.upsert({
    where: { appId_serverId_fingerprint: key },
    create: { ...key, ...row },
    update: row,
  });
}

/** The stored tool list or error of each of the app's MCP servers that has been asked for its tools. */
export async function toolListsOf(appId: string, app: App): Promise<ServerToolList[]> {
  const keys = [...serversOf(app)].map(([serverId, server]) => keyOf({ appId, serverId, server }));
  if (keys.length === 0) return [];
  const rows = await db().mcpToolList.findMany({ where: { OR: keys }, orderBy: { serverId: "asc" } });
  return rows.map(({ serverId, tools, error, checkedAt }) => ({
    serverId,
    tools: tools as ListedTool[] | null,
    error,
    checkedAt,
  }));
}

export function toolListsIn(listings: ServerToolList[]): ToolLists {
  return Object.fromEntries(listings.flatMap(({ serverId, tools }) => (tools ? [[serverId, tools]] : [])));
}

/** All of an app's tools, as far as they are known without starting any server. */
export async function knownTools(appId: string, app: App): Promise<ToolDeclaration[]> {
  return allToolsOf(app, toolListsIn(await toolListsOf(appId, app)));
}

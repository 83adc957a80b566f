import { ToolSchema } from "@modelcontextprotocol/sdk/types.js";
import { LRUCache } from "lru-cache";
import { z } from "zod";
import type { McpServer } from "@/lib/core/catalog/mcp";
import { serversOf } from "@/lib/core/catalog/mcp-servers";
import type { ListedTool, ToolLists } from "@/lib/core/catalog/mcp-tools";
import { messageOf } from "@/lib/core/errors";
import { type Json, valueAt } from "@/lib/core/json";
import { limits } from "@/lib/core/limits";
import type { App } from "@/lib/core/spec/app";
import { logger } from "@/lib/host/logger";
import { shared } from "@/lib/host/shared";
import { type ServerToolList, saveToolList, toolListsIn, toolListsOf } from "@/lib/store/apps/mcp-tool-lists";
import { db } from "@/lib/store/db";
import { addNotification } from "@/lib/store/inbox/notifications";
import { type McpTarget, withServer } from "./connection";

interface Asker {
  session: { id?: string; appId: string; userId: string };
  secrets: { fillBlock(server: McpServer): Promise<McpServer>; conceal(text: string): string };
  signal: AbortSignal;
}

const toolPage = z.object({ tools: z.array(z.unknown()), nextCursor: z.string().nullish() });
/** Only the editor reads an output schema, so a tool works without one. */
const listedTool = ToolSchema.extend({ outputSchema: ToolSchema.shape.outputSchema.catch(undefined) });

const staleMs = { listed: 5 * 60_000, failed: 30_000 };
const refreshing = shared("mcp-refreshing", () => new LRUCache<string, true>({ max: 1000, ttl: staleMs.failed }));

/**
 * The tools of an app's servers. A turn waits only for a server that has never been tried: after that it takes the
 * stored list, which is refreshed in the background for later turns.
 */
export async function discoverTools(app: App, asker: Asker): Promise<ToolLists> {
  const { id: sessionId, appId, userId } = asker.session;
  const stored = await toolListsOf(appId, app);
  const listings = [...serversOf(app)].map(async ([serverId, server]): Promise<ServerToolList> => {
    const known = stored.find((listing) => listing.serverId === serverId);
    if (!known) {
      const first = await refreshToolList(serverId, server, asker);
      if (first.error && !asker.signal.aborted) {
        const title = `The tools of ${serverId} are missing`;
        await addNotification(db(), { userId, sessionId, level: "error", title, message: first.error });
      }
      return first;
    }
    const key = `${appId} ${serverId}`;
    if (Date.now() - known.checkedAt.getTime() > staleMs[known.error ? "failed" : "listed"] && !refreshing.has(key)) {
      refreshing.set(key, true);
      refreshToolList(serverId, server, asker).catch((err) =>
        logger.warn({ err, appId }, "Could not store an MCP tool list"),
      );
    }
    return known;
  });
  return toolListsIn(await Promise.all(listings));
}

/** Asks a server for its tools, and stores the answer or the failure. With `isFresh`, it opens a new connection. */
export async function refreshToolList(
  serverId: string,
  server: McpServer,
  { session: { appId, userId }, secrets, signal }: Asker,
  options: { isFresh?: boolean } = {},
): Promise<ServerToolList> {
  const target: McpTarget = { appId, userId, serverId, server, signal, fill: (block) => secrets.fillBlock(block) };
  const outcome = await askForTools(target, options).then(
    (tools) => ({ tools }),
    (error) => ({ error: secrets.conceal(messageOf(error)) }),
  );
  if (!signal.aborted) await saveToolList(target, outcome);
  return { serverId, tools: null, error: null, checkedAt: new Date(), ...outcome };
}

export function askForTools(target: McpTarget, how: { isFresh?: boolean } = {}): Promise<ListedTool[]> {
  return withServer(
    target,
    async (client, options) => {
      if (!client.getServerCapabilities()?.tools) return [];
      const listed = await allPages(async (cursor) => {
        // The SDK's own `listTools` fails as a whole on one tool's schema.
        const { tools, nextCursor } = await client.request(
          { method: "tools/list", params: { cursor } },
          toolPage,
          options,
        );
        return { items: tools.flatMap((tool) => usableTool(tool, target)), nextCursor: nextCursor ?? undefined };
      });
      const byName = new Map(
        listed.map(({ name, description, inputSchema, outputSchema, annotations }) => [
          name,
          { name, description, inputSchema, outputSchema, annotations } as ListedTool,
        ]),
      );
      return [...byName.values()];
    },
    how,
  );
}

function usableTool(listed: unknown, { appId, serverId }: McpTarget) {
  const { data, error } = listedTool.safeParse(listed);
  if (data) return [data];
  const tool = valueAt(listed as Json, ["name"]);
  logger.warn({ appId, serverId, tool, problem: z.prettifyError(error) }, "Left out an MCP tool that is not valid");
  return [];
}

/** Every entry of a paged list, once. It ends where a server starts to repeat itself, as when it ignores the cursor. */
export async function allPages<Item>(read: (cursor?: string) => Promise<{ items: Item[]; nextCursor?: string }>) {
  const all = new Map<string, Item>();
  let cursor: string | undefined;
  for (let pages = 1; ; pages++) {
    const { items, nextCursor } = await read(cursor);
    const before = all.size;
    for (const item of items) all.set(JSON.stringify(item), item);
    if (all.size > limits.mcpListItems || pages > limits.mcpListItems) {
      throw new Error(`Its list is over the limit of ${limits.mcpListItems} entries. Set it up to offer fewer.`);
    }
    const isRepeat = all.size === before && (items.length > 0 || nextCursor === cursor);
    if (!nextCursor || isRepeat) return [...all.values()];
    cursor = nextCursor;
  }
}

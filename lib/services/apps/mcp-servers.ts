import { serversOf } from "@/lib/core/catalog/mcp-servers";
import type { ListedTool, ToolLists } from "@/lib/core/catalog/mcp-tools";
import { SluiceError } from "@/lib/core/errors";
import { excerpt } from "@/lib/core/text";
import { Secrets } from "@/lib/engine/context/secrets";
import { refreshToolList } from "@/lib/modules/mcp/discover";
import type { Actor } from "@/lib/services/accounts/actor";
import { requireAdmin } from "@/lib/services/accounts/roles";
import { loadApp } from "@/lib/store/apps/app-versions";
import { toolListsIn, toolListsOf } from "@/lib/store/apps/mcp-tool-lists";
import { db } from "@/lib/store/db";
import { recordChange } from "@/lib/store/log/streams";
import { getApp } from "./apps";
import { checkApp } from "./check-app";

/** What the saved app's servers last offered. None is started. */
export async function listServerTools(actor: Actor, appId: string): Promise<{ servers: ToolLists }> {
  const { version } = await getApp(actor, appId);
  const { app } = await loadApp(appId, version);
  return { servers: toolListsIn(await toolListsOf(appId, app)) };
}

/** Connects afresh to a server as a draft gives it, and keeps the list of its tools for when the draft is saved. */
export async function testServer(
  actor: Actor,
  { appId, yaml, serverId }: { appId: string; yaml: string; serverId: string },
): Promise<ListedTool[]> {
  requireAdmin(actor, "test an app's MCP servers");
  await getApp(actor, appId);
  const server = serversOf((await checkApp(actor, yaml, appId)).app).get(serverId);
  if (!server) throw new SluiceError("not_found", `Give the MCP server ${excerpt(serverId)} a command or a url.`);

  // The test is audited, because it runs a program that may never appear in a saved version.
  const deed = `tested the MCP server ${serverId} in a draft of`;
  await db().$transaction((tx) => recordChange(tx, { userId: actor.id, subject: "app", id: appId, appId, deed }));

  const session = { appId, userId: actor.id, workdir: null };
  const asker = { session, secrets: new Secrets(session), signal: new AbortController().signal };
  const { tools, error } = await refreshToolList(serverId, server, asker, { isFresh: true });
  if (!tools) throw new SluiceError("unavailable", String(error));
  return tools;
}

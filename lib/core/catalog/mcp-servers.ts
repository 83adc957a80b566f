import type { App, ModuleEntry } from "@/lib/core/spec/app";
import { type McpServer, mcp } from "./mcp";
import { splitToolId, type ToolDeclaration } from "./tool";

type WithModules = { tools: Pick<App["tools"], "modules"> };

const read = new WeakMap<ModuleEntry, Map<string, McpServer>>();

/** The servers that an app may use, by id, with their secrets unfilled. */
export function serversOf(app: WithModules): Map<string, McpServer> {
  const entry = app.tools.modules.mcp;
  if (!entry) return new Map();
  const known = read.get(entry);
  if (known) return known;
  const allowed = mcp.constraints.safeParse(entry.constraints).data?.allowed_servers;
  const all = Object.entries(mcp.config.safeParse(entry.config).data?.servers ?? {});
  const servers = new Map(all.filter(([id, { command, url }]) => (command || url) && (allowed?.includes(id) ?? true)));
  read.set(entry, servers);
  return servers;
}

/** Splits `mcp_SERVER.TOOL` or `mcp.SERVER.TOOL` into the server's id and the tool's name. Undefined for other ids. */
export function splitMcpId(id: string): { serverId: string; name: string } | undefined {
  const { module, action } = splitToolId(id.replace(/^mcp\./, "mcp_"));
  return module.startsWith("mcp_") ? { serverId: module.slice("mcp_".length), name: action } : undefined;
}

/** The key of `tools.modules` that a tool takes its settings from. */
export function moduleIdOf(tool: ToolDeclaration): string {
  return splitMcpId(tool.id) ? "mcp" : splitToolId(tool.id).module;
}

export function serverOfTool(app: WithModules, toolId: string): McpServer | undefined {
  const { serverId } = splitMcpId(toolId) ?? {};
  return serverId === undefined ? undefined : serversOf(app).get(serverId);
}

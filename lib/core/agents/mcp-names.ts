import { unknownServer } from "@/lib/core/catalog/tool";
import type { AgentProfile } from "./adapter";

type McpName = { serverId: string; name: string };

/** Splits an agent's name for an MCP tool into the server and the tool. Undefined for any other tool. */
export function readMcpName(own: string, { mcpNames }: AgentProfile): McpName | undefined {
  const [, serverId, name] = /^mcp__(.+?)__(.+)$/.exec(own) ?? [];
  if (serverId && name) return { serverId, name };
  if (!mcpNames || !own.startsWith(mcpNames.prefix)) return undefined;
  const rest = own.slice(mcpNames.prefix.length);
  const found = splitsOf(rest, mcpNames.separator).at(mcpNames.serverEndsAt === "first" ? 0 : -1);
  return found ?? (mcpNames.prefix ? { serverId: unknownServer, name: rest } : undefined);
}

/**
 * The other names by which hooks may match the tool. If the agent's separator can also occur inside a name, the split
 * between server and tool is ambiguous, so every possible split is included.
 */
export function mcpAliases(served: McpName, { mcpNames }: AgentProfile): string[] {
  const own = mcpNames && [served.serverId, served.name].join(mcpNames.separator);
  const readings = [served, ...(own ? splitsOf(own, mcpNames.separator) : [])];
  const spellings = readings.flatMap(({ serverId, name }) => [
    `mcp.${serverId}.${name}`,
    `mcp_${serverId}.${name}`,
    `mcp__${serverId}__${name}`,
  ]);
  const typed = own ? [mcpNames.prefix + (served.serverId === unknownServer ? served.name : own)] : [];
  return [...new Set([...spellings, ...typed])];
}

function splitsOf(text: string, separator: string): McpName[] {
  const parts = text.split(separator);
  return parts
    .map((_, at) => ({ serverId: parts.slice(0, at).join(separator), name: parts.slice(at).join(separator) }))
    .filter(({ serverId, name }) => serverId && name && !serverId.includes("."));
}

import { LRUCache } from "lru-cache";
import { splitMcpId } from "@/lib/core/catalog/mcp-servers";
import { moduleDeclarations } from "@/lib/core/catalog/modules";
import { splitToolId, type ToolDeclaration } from "@/lib/core/catalog/tool";
import { valueMap } from "@/lib/core/spec/field";
import type { AgentAdapter } from "./adapter";
import { agents } from "./agents";

const catalog = moduleDeclarations.flatMap(({ tools }) => tools);
const declarations = new LRUCache<string, ToolDeclaration, () => ToolDeclaration>({
  max: 2000,
  memoMethod: (_key, _stale, { context }) => context(),
});

/** A tool that an outside agent runs itself, by the agent's name for it or by the id that Sluice records. */
export function outsideTool(name: string, agent: AgentAdapter = agents[0]): ToolDeclaration {
  const id = idOf(name, agent);
  return declarations.memo(`${agent.id} ${id}`, { context: () => declare(id, agent) });
}

export function usualOutsideTools(): ToolDeclaration[] {
  return agents.flatMap((agent) => Object.keys(agent.tools).map((name) => outsideTool(name, agent)));
}

/** Whether a module holds those of an agent's tools that the catalog has no name for, as `claude_code` does. */
export function isAgentModule(module: string): boolean {
  return agents.some((agent) => moduleOf(agent) === module);
}

function moduleOf({ id }: AgentAdapter): string {
  return id.replaceAll("-", "_");
}

function idOf(name: string, agent: AgentAdapter): string {
  const [, server, action] = /^mcp__(.+?)__(.+)$/.exec(name) ?? [];
  if (server) return `mcp_${server}.${action}`;
  if (name.includes(".")) return name;
  return catalog.find(({ shortName }) => shortName === name)?.id ?? `${moduleOf(agent)}.${name}`;
}

function declare(id: string, agent: AgentAdapter): ToolDeclaration {
  const served = splitMcpId(id);
  const { shortName = splitToolId(id).action, aliases } = catalog.find((tool) => tool.id === id) ?? {};
  const name = served ? `mcp__${served.serverId}__${served.name}` : shortName;
  return {
    id,
    shortName: name,
    aliases: served ? [`mcp.${served.serverId}.${served.name}`] : aliases,
    description: `${agent.name}'s own ${name}.`,
    ...{ runByClient: true, risk: "high", effect: "outside", input: valueMap, output: valueMap },
    paramAliases: agent.tools[name]?.paramAliases,
  };
}

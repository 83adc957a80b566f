import { LRUCache } from "lru-cache";
import { splitMcpId } from "@/lib/core/catalog/mcp-servers";
import { everyTool } from "@/lib/core/catalog/modules";
import { type ParamRole, splitToolId, type ToolDeclaration } from "@/lib/core/catalog/tool";
import type { JsonObject } from "@/lib/core/json";
import { valueMap } from "@/lib/core/spec/field";
import type { AgentProfile, AgentTool } from "./adapter";
import { agents, defaultAgent, profiles } from "./agents";
import { mcpAliases, readMcpName } from "./mcp-names";

const declarations = new LRUCache<string, ToolDeclaration, () => ToolDeclaration>({
  max: 2000,
  memoMethod: (_key, _stale, { context }) => context(),
});

const rolesById: Record<string, Record<string, ParamRole>> = {
  "shell.bash": { command: "command", cwd: "cwd" },
  "filesystem.read": { path: "read" },
  "filesystem.write": { path: "write" },
  "filesystem.edit": { path: "write" },
  "filesystem.multi_edit": { path: "write" },
  "filesystem.delete": { path: "delete" },
  "filesystem.grep": { path: "search", glob: "search names" },
};

/** A patch is recorded as an edit. One with these lines also triggers the hooks on writing or deleting a file. */
const patchEffects = [
  { id: "filesystem.write", line: /^\*\*\* (Add File|Move to):|^--- \/dev\/null/m },
  { id: "filesystem.delete", line: /^\*\*\* Delete File:|^\+\+\+ \/dev\/null/m },
];

/**
 * A tool that an outside agent runs itself, by the agent's name for it or by the id that Sluice records. With no
 * `agent`, it is that of the first agent that has such a tool. `params` tell a patch from another edit.
 */
export function outsideTool(name: string, agent = ownerOf(name), params?: JsonObject): ToolDeclaration {
  const id = idOf(name, agent);
  const patch = id === "filesystem.edit" && typeof params?.patch === "string" ? params.patch : undefined;
  const isPatch = patch !== undefined || isPatchTool(listed(agent, name));
  const effects = patch ? patchEffects.filter(({ line }) => line.test(patch)).map((effect) => effect.id) : [];
  const context = () => declare(id, agent, isPatch ? effects : undefined);
  return declarations.memo([agent.id, id, isPatch, ...effects].join(" "), { context });
}

/** Every agent's listed tools. Several have the same id. */
export function usualOutsideTools(): ToolDeclaration[] {
  return agents.flatMap((agent) => Object.keys(agent.tools).map((name) => outsideTool(name, agent)));
}

/** Whether a module holds those of an agent's tools that the catalog has no name for, as `claude_code` does. */
export function isAgentModule(module: string): boolean {
  return profiles.some((agent) => moduleOf(agent) === module);
}

function moduleOf({ id }: AgentProfile): string {
  return id.replaceAll("-", "_");
}

function ownerOf(name: string): AgentProfile {
  const owner = profiles.find((agent) => listed(agent, name) || moduleOf(agent) === splitToolId(name).module);
  return owner ?? defaultAgent;
}

function listed({ tools }: AgentProfile, name: string): AgentTool | undefined {
  return Object.hasOwn(tools, name) ? tools[name] : undefined;
}

function isPatchTool(tool: AgentTool | undefined): boolean {
  return Object.values(tool?.fields ?? {}).includes("patch");
}

function idOf(name: string, agent: AgentProfile): string {
  const own = listed(agent, name);
  const isId = /^[\w-]+\./.test(name) && !name.startsWith("mcp__");
  if (own?.id || isId) return own?.id ?? name;
  const served = own ? undefined : readMcpName(name, agent);
  if (served) return `mcp_${served.serverId}.${served.name}`;
  return everyTool.find(({ shortName }) => shortName === name)?.id ?? `${moduleOf(agent)}.${name}`;
}

/** `effects` is set for a patch, to the ids of the other tools that it counts as. */
function declare(id: string, agent: AgentProfile, effects?: string[]): ToolDeclaration {
  const entries = Object.entries(agent.tools).filter(
    ([name, tool]) => idOf(name, agent) === id && isPatchTool(tool) === (effects !== undefined),
  );
  const own: AgentTool = entries[0]?.[1] ?? {};
  const served = splitMcpId(id);
  const ids = [id, ...(own.countsAs ?? []), ...(effects ?? [])];
  const equivalents = ids.flatMap((each) => everyTool.find((tool) => tool.id === each) ?? []);
  const equivalent = equivalents.find((tool) => tool.id === id);
  const name = served ? `mcp__${served.serverId}__${served.name}` : (equivalent?.shortName ?? splitToolId(id).action);
  const fileSpellings = equivalents.find((tool) => tool.id.startsWith("filesystem."))?.paramAliases;
  const otherNames = equivalents.flatMap((tool) => [
    ...[tool.id, splitToolId(tool.id).action, tool.shortName ?? tool.id],
    ...(tool.aliases ?? []),
  ]);
  return {
    id,
    shortName: name,
    aliases: served ? mcpAliases(served, agent) : [...otherNames, ...entries.map(([ownName]) => ownName)],
    ...(served && agent.replacesHyphens && { hasReplacedHyphens: true }),
    description: equivalent ? `An outside agent's own ${name}.` : `${agent.name}'s own ${name}.`,
    ...{ runByClient: true, risk: "high", effect: "outside", input: valueMap, output: valueMap },
    paramAliases: own.paramAliases ?? { ...fileSpellings, ...own.fields },
    paramRoles: effects ? { patch: "patch" } : (own.paramRoles ?? ids.map((each) => rolesById[each]).find(Boolean)),
    agentLimits: { agentName: agent.name, cannot: agent.cannot, rewritable: own.rewritable },
  };
}

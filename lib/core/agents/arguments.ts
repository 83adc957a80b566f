import { paramName } from "@/lib/core/catalog/params";
import type { ToolDeclaration } from "@/lib/core/catalog/tool";
import type { JsonObject } from "@/lib/core/json";
import { filesInPatch } from "@/lib/core/meaning/patch";
import type { AgentCall, AgentProfile } from "./adapter";
import { outsideTool } from "./outside-tools";

/** A call's tool, and its arguments under the names that hooks read. A patch also gets its first file as `path`. */
export function translateCall(agent: AgentProfile, call: AgentCall): { tool: ToolDeclaration; params: JsonObject } {
  const params = Object.fromEntries([...keysByName(agent, call)].map(([name, key]) => [name, call.args[key] ?? null]));
  const tool = outsideTool(call.tool, agent, params);
  const [file] = tool.paramRoles?.patch ? filesInPatch(String(params.patch)) : [];
  return { tool, params: file ? { ...params, path: file.path } : params };
}

/** The agent's own arguments for a call whose `params` hooks have changed. */
export function translateBack(agent: AgentProfile, call: AgentCall, params: JsonObject): JsonObject {
  const tool = outsideTool(call.tool, agent, params);
  const sent = keysByName(agent, call);
  const own = Object.entries(agent.tools[call.tool]?.fields ?? {});
  const keyOf = (name: string) => sent.get(name) ?? own.find(([, each]) => each === name)?.[0] ?? name;
  const entries = Object.entries(params).filter(([name]) => !(tool.paramRoles?.patch && name === "path"));
  return Object.fromEntries(entries.map(([name, value]) => [keyOf(name), value]));
}

/**
 * For each parameter, the key that the agent sent it under. If a model has sent two spellings of one, the tool's own
 * counts, since that is the one that the tool will read.
 */
function keysByName(agent: AgentProfile, { tool: ownName, args }: AgentCall): Map<string, string> {
  const tool = outsideTool(ownName, agent);
  const own = agent.tools[ownName]?.fields ?? {};
  const keys = new Map<string, string>();
  for (const key of Object.keys(args)) {
    const name = paramName(tool, key);
    const earlier = keys.get(name);
    if (earlier === undefined || Object.hasOwn(own, key) || (key === name && !Object.hasOwn(own, earlier)))
      keys.set(name, key);
  }
  return keys;
}

import { moduleIdOf } from "@/lib/core/catalog/mcp-servers";
import { splitToolId, type ToolDeclaration } from "@/lib/core/catalog/tool";
import { checkCapabilities, covers } from "@/lib/core/rules/capability-gates";
import type { Agent } from "@/lib/core/spec/agent";
import type { App } from "@/lib/core/spec/app";
import type { Edit } from "@/lib/core/spec/edit/apply-edits";

/** The ids of the modules that these tools belong to and that are missing from the app's `tools.modules`. */
export function missingModules(app: App, tools: (ToolDeclaration | undefined)[]): string[] {
  const modules = tools.flatMap((tool) => (tool && !tool.runByClient ? [moduleIdOf(tool)] : []));
  return [...new Set(modules)].filter((module) => !Object.hasOwn(app.tools.modules, module));
}

export function addModules(app: App, tools: (ToolDeclaration | undefined)[]): Edit[] {
  return missingModules(app, tools).map((module) => ({ type: "set", path: ["tools", "modules", module], value: {} }));
}

/** The edit that adds a tool to one of the lists in `tools.capabilities`. */
export function addToList(list: "grant" | "approve" | "hidden_actions", tool: ToolDeclaration): Edit {
  return { type: "insert", path: ["tools", "capabilities", list], value: entryFor(tool) };
}

function entryFor(tool: ToolDeclaration) {
  const { module, action } = splitToolId(tool.id);
  return { module, actions: [action] };
}

/** Adds the tool to each agent that lists its modules and leaves this one out. */
export function giveAgentsTool(app: App, tool: ToolDeclaration, agents: Agent[] = app.agents): Edit[] {
  return agents
    .filter(({ modules }) => modules.length > 0 && !modules.some((entry) => covers(entry, tool)))
    .map((agent) => ({
      type: "insert",
      path: ["agents", app.agents.indexOf(agent), "modules"],
      value: entryFor(tool),
    }));
}

/**
 * The edits that let the tool run without approval. An existing `deny` or `approve` entry is deliberate, so it stays.
 */
export function grantTool(app: App, tool: ToolDeclaration, agents?: Agent[]): Edit[] {
  const { capabilities } = app.tools;
  const { grant = [], approve = [], deny = [] } = capabilities ?? {};
  const isListed = [...grant, ...approve, ...deny].some((entry) => covers(entry, tool));
  const verdict = checkCapabilities({ app, agent: { id: "", modules: [] }, tool, by: { type: "hook" } });
  return [
    ...(isListed || verdict.type === "allowed" ? [] : [addToList("grant", tool)]),
    ...giveAgentsTool(app, tool, agents),
  ];
}

/** The edits that let hooks call the tool. If the app has capabilities, the model gets access to no new tool. */
export function grantToHooks(app: App, tool: ToolDeclaration): Edit[] {
  const edits = [...addModules(app, [tool]), ...grantTool(app, tool)];
  if (!app.tools.capabilities || edits.length === 0) return edits;
  const [module] = missingModules(app, [tool]);
  if (module) return [...edits, { type: "insert", path: ["tools", "capabilities", "hidden_modules"], value: module }];
  const isOffered = app.agents.some(
    (agent) => checkCapabilities({ app, agent, tool, by: { type: "agent" } }).type !== "refused",
  );
  return isOffered ? edits : [...edits, addToList("hidden_actions", tool)];
}

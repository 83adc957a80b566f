import { findModule } from "@/lib/core/catalog/modules";
import { splitToolId, type ToolDeclaration } from "@/lib/core/catalog/tool";
import type { Path } from "@/lib/core/json";
import { type AccessVerdict, checkCapabilities, covers } from "@/lib/core/rules/capability-gates";
import type { Agent } from "@/lib/core/spec/agent";
import { type App, actingAgents } from "@/lib/core/spec/app";
import type { CapabilityEntry } from "@/lib/core/spec/capabilities";
import type { Edit } from "@/lib/core/spec/edit/apply-edits";

export type Permission = "grant" | "approve" | "deny";

/** An app, and the tools that it has. */
interface Toolbox {
  app: App;
  tools: ToolDeclaration[];
}

const capabilities = ["tools", "capabilities"];
/** Each list takes precedence over those before it. */
const policies: Permission[] = ["grant", "approve", "deny"];

/**
 * The edit that adds a `capabilities` block that allows every tool, if the app has none. An empty block would ask or
 * refuse.
 */
export function allowAllIfUnset(app: App): Edit[] {
  const value = { default_policy: "auto", max_risk_level: "high" };
  return app.tools.capabilities ? [] : [{ type: "set", path: capabilities, value }];
}

export function turnOnModule(app: App, tool: ToolDeclaration): Edit[] {
  const module = findModule(splitToolId(tool.id).module);
  if (!module || module.id in app.tools.modules) return [];
  return [{ type: "set", path: ["tools", "modules", module.id], value: {} }];
}

/** The list that decides whether a tool is allowed, if any names it. */
export function listedPolicy(app: App, tool: ToolDeclaration): Permission | undefined {
  return policies.findLast((policy) => app.tools.capabilities?.[policy].some((entry) => covers(entry, tool)));
}

/** Gives one tool a permission, or with none leaves it to the default. No other tool's verdict changes. */
export function setPolicy({ app, tools }: Toolbox, tool: ToolDeclaration, wanted: Permission | undefined): Edit[] {
  const lists = app.tools.capabilities;
  if (!lists && (wanted === undefined || wanted === "grant")) return [];
  const edits = policies.flatMap((policy, strength) => {
    const [path, entries] = [[...capabilities, policy], lists?.[policy] ?? []];
    if (policy === wanted) return addTool(path, entries, tool);
    // A whole-module entry in a weaker list is kept: the new entry overrides it, and it still covers tools added later.
    const isOverruled = wanted !== undefined && strength < policies.indexOf(wanted);
    return removeTool(path, entries, tool, tools, isOverruled);
  });
  return [...allowAllIfUnset(app), ...edits];
}

export function isForHooksOnly(app: App, tool: ToolDeclaration): boolean {
  const { hidden_actions = [], hidden_modules = [] } = app.tools.capabilities ?? {};
  const entries = [...hidden_actions, ...hidden_modules.map((module) => ({ module, actions: [] }))];
  return entries.some((entry) => covers(entry, tool));
}

export function setForHooksOnly({ app, tools }: Toolbox, tool: ToolDeclaration, isHidden: boolean): Edit[] {
  const { hidden_actions = [], hidden_modules = [] } = app.tools.capabilities ?? {};
  const path = [...capabilities, "hidden_actions"];
  if (isHidden)
    return isForHooksOnly(app, tool) ? [] : [...allowAllIfUnset(app), ...addTool(path, hidden_actions, tool)];

  const fromModules = [...hidden_modules.entries()].reverse().flatMap(([index, module]): Edit[] => {
    const entry = { module, actions: [] };
    if (!covers(entry, tool)) return [];
    const rest = othersIn(entry, tool, tools).map((value): Edit => ({ type: "insert", path, value }));
    return [{ type: "remove", path: [...capabilities, "hidden_modules", index] }, ...rest];
  });
  return [...removeTool(path, hidden_actions, tool, tools), ...fromModules];
}

/** The strictest verdict that the capability gates give for any of the agents. */
export function worstVerdict(app: App, agents: Agent[], tool: ToolDeclaration, by: "hook" | "agent"): AccessVerdict {
  const verdicts = agents.map((agent) => checkCapabilities({ app, agent, tool, by: { type: by } }));
  const first = (type: AccessVerdict["type"]) => verdicts.find((verdict) => verdict.type === type);
  return first("refused") ?? first("ask") ?? { type: "allowed" };
}

/**
 * The edits that let a hook call the tool without approval. If no model could call the tool before, it stays hidden.
 */
export function allowForHook(toolbox: Toolbox, agents: Agent[], tool: ToolDeclaration): Edit[] {
  const { app } = toolbox;
  const turningOn = turnOnModule(app, tool);
  const isRefused = (agent: Agent) => worstVerdict(app, [agent], tool, "agent").type === "refused";
  const wasOutOfReach = actingAgents(app).every(isRefused);
  const forAgents = agents
    .filter(({ modules }) => modules.length > 0)
    .flatMap((agent) => addTool(["agents", app.agents.indexOf(agent), "modules"], agent.modules, tool));
  const hiding = wasOutOfReach ? setForHooksOnly(toolbox, tool, true) : [];
  // A module that is turned on for a hook brings its other tools too.
  const value = splitToolId(tool.id).module;
  const hidingModule: Edit[] = [
    ...allowAllIfUnset(app),
    { type: "insert", path: [...capabilities, "hidden_modules"], value },
  ];
  return [
    ...turningOn,
    ...forAgents,
    ...setPolicy(toolbox, tool, "grant"),
    ...(turningOn.length ? hidingModule : hiding),
  ];
}

export function addTool(path: Path, entries: CapabilityEntry[], tool: ToolDeclaration): Edit[] {
  if (entries.some((entry) => covers(entry, tool))) return [];
  const { module, action } = splitToolId(tool.id);
  const index = entries.findIndex((entry) => entry.module === module && entry.reason === undefined);
  if (index >= 0) return [{ type: "insert", path: [...path, index, "actions"], value: action }];
  return [{ type: "insert", path, value: { module, actions: [action] } }];
}

/**
 * Removes a tool from a list. A wider entry is narrowed to its other tools, but never emptied, which would mean all
 * tools.
 */
export function removeTool(
  path: Path,
  entries: CapabilityEntry[],
  tool: ToolDeclaration,
  tools: ToolDeclaration[],
  sparesModules = false,
): Edit[] {
  return [...entries.entries()].reverse().flatMap(([index, entry]): Edit[] => {
    if (!covers(entry, tool) || (sparesModules && entry.actions.length === 0)) return [];
    const [first, ...more] = othersIn(entry, tool, tools);
    if (!first) return [{ type: "remove", path: [...path, index] }];
    return [
      { type: "set", path: [...path, index], value: first },
      ...more.map((value): Edit => ({ type: "insert", path, value })),
    ];
  });
}

/** What the entry covers besides the tool, with an entry for each module, since `mcp` can cover several. */
function othersIn(entry: CapabilityEntry, tool: ToolDeclaration, tools: ToolDeclaration[]) {
  const byModule = new Map<string, string[]>();
  for (const other of new Set([...tools, ...(findModule(entry.module)?.tools ?? [])])) {
    if (other.id === tool.id || !covers(entry, other)) continue;
    const { module, action } = splitToolId(other.id);
    byModule.set(module, [...(byModule.get(module) ?? []), action]);
  }
  const reason: Record<string, string> = entry.reason === undefined ? {} : { reason: entry.reason };
  return [...byModule].map(([module, actions]) => ({ module, actions, ...reason }));
}

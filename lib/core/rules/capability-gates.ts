import { serverOfTool } from "@/lib/core/catalog/mcp-servers";
import { findModule } from "@/lib/core/catalog/modules";
import { risks, splitToolId, type ToolDeclaration } from "@/lib/core/catalog/tool";
import type { Caller, CapabilityGate } from "@/lib/core/events/types";
import type { Agent } from "@/lib/core/spec/agent";
import type { App } from "@/lib/core/spec/app";
import { hasUnknownServer, matchesTool, spelledAs } from "./tool-matcher";

/** What the capability gates decide about a tool. */
export type AccessVerdict =
  { type: "allowed" } | { type: "ask"; reason: string } | { type: "refused"; gate: CapabilityGate; reason: string };

/** All that the capability gates read of an app and of an agent. */
export type AppAccess = { tools: Pick<App["tools"], "modules" | "capabilities"> };
export type AgentAccess = Pick<Agent, "id" | "modules">;

interface Request {
  app: AppAccess;
  agent: AgentAccess;
  tool: ToolDeclaration;
  by: Pick<Caller, "type">;
}

/** The capability gates, in order. The rate limit needs a clock, so the engine checks that one. */
export function checkCapabilities({ app, agent, tool, by }: Request): AccessVerdict {
  const { capabilities } = app.tools;
  const covering = <Entry extends { module: string; actions: string[] }>(entries: Entry[] = []) =>
    entries.find((entry) => covers(entry, tool));
  const refuse = (gate: CapabilityGate, why: string): AccessVerdict => ({
    type: "refused",
    gate,
    reason: `Refused at ${gate}: ${tool.id} ${why}`,
  });

  const denied = covering(capabilities?.deny);
  const denial = denied && refuse("gate4_policy", `is denied by this app.${denied.reason ? ` ${denied.reason}` : ""}`);
  // Set-up steps and channels are written by the app's author, and run when no one is there to approve them.
  if (by.type === "setup" || by.type === "channel") return denial ?? { type: "allowed" };

  const asked = covering(capabilities?.approve);
  const asking =
    asked && ({ type: "ask", reason: asked.reason ?? `This app asks before each call to ${tool.id}.` } as const);
  // An outside agent's own tool is not one of the app's, so only a `deny` or an `approve` entry for it applies.
  if (tool.runByClient) return denial ?? asking ?? { type: "allowed" };

  const named = asked ?? covering(capabilities?.grant);
  if (agent.modules.length > 0 && !covering(agent.modules)) {
    return refuse("gate1_module", `is outside the modules of the agent ${agent.id}.`);
  }
  if (capabilities?.default_policy === "block" && !named && !denied) {
    return refuse(
      "gate1_module",
      "is not granted, and the default policy is block. Add it to tools.capabilities.grant.",
    );
  }
  if (by.type !== "hook" && isHidden(app, tool)) return refuse("gate1_hidden", "is hidden from the agent.");
  if (!capabilities) return { type: "allowed" };
  if (!named && !denied && risks.indexOf(tool.risk) > risks.indexOf(capabilities.max_risk_level)) {
    const cap = capabilities.max_risk_level;
    return refuse(
      "gate2_risk",
      `has ${tool.risk} risk, over max_risk_level: ${cap}. Add it to tools.capabilities.grant.`,
    );
  }
  if (denial) return denial;
  if (asking) return asking;
  if (named || capabilities.default_policy === "auto") return { type: "allowed" };
  return { type: "ask", reason: `${tool.id} is not granted, and the default policy is to ask.` };
}

/** The tools that the model is told about: those that no capability gate would refuse. */
export function offeredTools(app: AppAccess, agent: Request["agent"], tools: ToolDeclaration[]): ToolDeclaration[] {
  return tools.filter((tool) => checkCapabilities({ app, agent, tool, by: { type: "agent" } }).type !== "refused");
}

/** The per-minute limits that a call counts against, each with the key that it is counted under. */
export function rateLimitsOf(app: AppAccess, tool: ToolDeclaration): { key: string; perMinute: number }[] {
  const limits = Object.entries(app.tools.capabilities?.rate_limits ?? {});
  const { module } = splitToolId(tool.id);
  const own =
    limits.find(([key]) => key.includes(".") && matchesTool([key], tool)) ?? limits.find(([key]) => key === "*");
  const total = limits.find(([key]) => isModule(key, module));
  return [
    { key: tool.id, perMinute: own?.[1] ?? 0 },
    { key: module, perMinute: total?.[1] ?? serverOfTool(app, tool.id)?.rate_limit_rpm ?? 0 },
  ].filter(({ perMinute }) => perMinute > 0);
}

export function rateLimitRefusal({ key, perMinute }: { key: string; perMinute: number }): string {
  return `Refused at gate6_rate_limit: ${key} allows ${perMinute} calls a minute. Try again later.`;
}

/** Whether an entry of a capability list, or of an agent's modules, names the tool. */
export function covers({ module, actions }: { module: string; actions: string[] }, tool: ToolDeclaration): boolean {
  if (hasUnknownServer(tool) && /^mcp(_|$)/.test(module) && actions.length > 0) {
    return matchesTool(
      actions.map((action) => `${module}.${action}`),
      tool,
    );
  }
  // An outside agent's tool may count as several, as one that runs a command does as `shell.bash`.
  const ids = tool.runByClient ? [tool.id, ...(tool.aliases ?? [])] : [tool.id];
  if (!ids.some((id) => isModule(spelledAs(tool, module), spelledAs(tool, splitToolId(id).module)))) return false;
  return actions.length === 0 || matchesTool([...actions, ...actions.map((action) => `*.${action}`)], tool);
}

function isModule(written: string, id: string): boolean {
  const name = written.toLowerCase();
  return (findModule(name)?.id ?? name) === id.toLowerCase() || (name === "mcp" && id.startsWith("mcp_"));
}

function isHidden({ tools }: AppAccess, tool: ToolDeclaration): boolean {
  const { module } = splitToolId(tool.id);
  const listed = (key: string) => {
    const actions = Object.entries(tools.modules).find(([id]) => isModule(id, module))?.[1].constraints[key];
    return Array.isArray(actions) && actions.length > 0
      ? covers({ module, actions: actions.map(String) }, tool)
      : undefined;
  };
  return (
    tool.internal === true ||
    listed("allowed_actions") === false ||
    listed("blocked_actions") === true ||
    (tools.capabilities?.hidden_modules ?? []).some((hidden) => isModule(hidden, module)) ||
    (tools.capabilities?.hidden_actions ?? []).some((entry) => covers(entry, tool))
  );
}

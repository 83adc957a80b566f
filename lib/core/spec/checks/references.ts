import { isAgentModule } from "@/lib/core/agents/outside-tools";
import { findModule } from "@/lib/core/catalog/modules";
import { splitToolId } from "@/lib/core/catalog/tool";
import { findTool } from "@/lib/core/catalog/toolbox";
import type { Path } from "@/lib/core/json";
import { covers } from "@/lib/core/rules/capability-gates";
import type { App } from "@/lib/core/spec/app";
import { placedActions, placedHooks } from "@/lib/core/spec/graph/placed-hooks";
import { advice, nearest, quoted } from "@/lib/core/spec/reader/nearest";
import { checkParams } from "./destinations";
import type { AppCheck } from "./findings";
import { mayBeUnlisted, serverModulesOf } from "./mcp";

/** Checks that each agent, module and action that the app names exists. */
export function checkReferences(check: AppCheck): void {
  checkAgents(check);
  checkCapabilityLists(check);
  for (const [module, { constraints, setup }] of Object.entries(check.app.tools.modules)) {
    const path = ["tools", "modules", module];
    for (const key of ["allowed_actions", "blocked_actions"]) {
      const actions = constraints[key];
      if (Array.isArray(actions)) checkActions(module, actions.map(String), [...path, "constraints", key], check);
    }
    for (const [index, { action, params }] of setup.entries()) {
      const tool = findTool(check.tools, `${module}.${action}`);
      if (tool) checkParams(tool, { params }, [...path, "setup", index], check);
      else checkAction(module, action, [...path, "setup", index, "action"], check);
    }
  }

  const { workdir, workdir_mode, tool_injection } = check.app.runtime;
  if (tool_injection === "discovery") {
    check.warn(["runtime", "tool_injection"], "Sluice doesn't have tool discovery, so the model is given every tool.");
  }
  if (workdir_mode === "fixed" && !workdir) {
    check.error(["runtime", "workdir_mode"], "`fixed` needs a folder. Add `workdir` beside it.");
  }
}

/** The pipelines that an app's hooks can start, by name or by id. */
export type KnownPipelines = { id: string; name: string }[];

/** The pipeline that each `run_pipeline` action names. */
export function pipelinesNamedIn(app: App): { name: string; path: Path }[] {
  return placedHooks(app)
    .flatMap(placedActions)
    .flatMap(({ step, path }) => (step.type === "run_pipeline" ? [{ name: step.name, path: [...path, "name"] }] : []));
}

/** A missing pipeline is no error, since it may be saved after the app. */
export function checkPipelines(check: AppCheck, pipelines: KnownPipelines): void {
  const names = pipelines.map(({ name }) => name);
  const known = new Set([...names, ...pipelines.map(({ id }) => id)]);
  for (const { name, path } of pipelinesNamedIn(check.app)) {
    if (known.has(name)) continue;
    const meant = nearest(name, names);
    const next = meant ? `Did you mean ${quoted(meant)}?` : "Save one of that name under Pipelines.";
    check.warn(path, `There is no pipeline ${quoted(name)}. ${next}`);
  }
}

function checkAgents(check: AppCheck): void {
  const { agents, runtime } = check.app;
  const ids = agents.map(({ id }) => id);
  const known = new Set(ids);
  const unknown = (id: string) => `No agent has the id ${quoted(id)}. ${advice(id, ids)}`;
  if (runtime.entry_agent !== undefined && !known.has(runtime.entry_agent)) {
    check.error(["runtime", "entry_agent"], unknown(runtime.entry_agent));
  }

  const seen = new Set<string>();
  for (const [index, { id, modules, delegate_to }] of agents.entries()) {
    const path = ["agents", index];
    if (seen.has(id)) check.error([...path, "id"], `Another agent has the id ${quoted(id)} too. Rename one.`);
    seen.add(id);
    checkToolList(modules, [...path, "modules"], check);
    for (const [place, other] of delegate_to.entries()) {
      if (!known.has(other)) check.warn([...path, "delegate_to", place], unknown(other));
    }
  }
}

function checkCapabilityLists(check: AppCheck): void {
  const { capabilities } = check.app.tools;
  if (!capabilities) return;
  const path = ["tools", "capabilities"];
  for (const list of ["grant", "approve", "deny", "hidden_actions"] as const) {
    checkToolList(capabilities[list], [...path, list], check);
  }
  for (const [index, module] of capabilities.hidden_modules.entries()) {
    checkModule(module, [...path, "hidden_modules", index], check);
  }
  for (const key of Object.keys(capabilities.rate_limits)) {
    if (key === "*" || findModule(key) || findTool(check.tools, key)) continue;
    if (serverModulesOf(check).includes(key) || (key.includes(".") && mayBeUnlisted(key, check))) continue;
    const names = [...Object.keys(check.app.tools.modules), ...check.tools.map(({ id }) => id)];
    const message = `${quoted(key)} is none of this app's modules or tools. ${advice(key, ["*", ...names])}`;
    check.warn([...path, "rate_limits", key], message, { key: true });
  }
}

function checkToolList(entries: { module: string; actions: string[] }[], path: Path, check: AppCheck): void {
  for (const [index, { module, actions }] of entries.entries()) {
    if (isAboutOutsideTools(module, path, check)) continue;
    // Denying a module before the app has it is a precaution, not a mistake.
    if (path.at(-1) !== "deny" || !findModule(module)) checkModule(module, [...path, index, "module"], check);
    checkActions(module, actions, [...path, index, "actions"], check);
  }
}

/** `deny` and `approve` also hold for the tools that an outside agent runs itself, which the app doesn't declare. */
function isAboutOutsideTools(module: string, path: Path, { app }: AppCheck): boolean {
  if (path.at(-1) !== "deny" && path.at(-1) !== "approve") return false;
  return isAgentModule(module) || (app.agents.length === 0 && /^(shell|filesystem|mcp|mcp_.+)$/.test(module));
}

function checkModule(module: string, path: Path, check: AppCheck): void {
  const declared = [...Object.keys(check.app.tools.modules), ...serverModulesOf(check)];
  if (declared.includes(module)) return;
  const meant = nearest(module, declared);
  if (findModule(module)) check.warn(path, `${quoted(module)} has no effect here until it is in \`tools.modules\`.`);
  else
    check.warn(
      path,
      `Sluice doesn't have the module ${quoted(module)}.${meant ? ` Did you mean ${quoted(meant)}?` : ""}`,
    );
}

function checkActions(module: string, actions: string[], path: Path, check: AppCheck): void {
  for (const [index, action] of actions.entries()) checkAction(module, action, [...path, index], check);
}

function checkAction(module: string, action: string, path: Path, check: AppCheck): void {
  if (module.startsWith("mcp") && mayBeUnlisted(module === "mcp" ? action : `${module}.${action}`, check)) return;
  const tools = [
    ...new Set([
      ...(findModule(module)?.tools ?? []),
      ...check.tools.filter((tool) => covers({ module, actions: [] }, tool)),
    ]),
  ];
  if (tools.length === 0 || tools.some((tool) => covers({ module, actions: [action] }, tool))) return;
  const actions = tools.map(({ id }) => splitToolId(id).action);
  if (findModule(module)?.unsupported?.includes(action)) {
    check.warn(path, `Sluice doesn't have the tool ${quoted(`${module}.${action}`)}.`);
  } else check.warn(path, `${quoted(module)} has no action ${quoted(action)}. ${advice(action, actions)}`);
}

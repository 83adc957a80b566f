import { splitMcpId } from "@/lib/core/catalog/mcp-servers";
import { findModule } from "@/lib/core/catalog/modules";
import { inputSchemaOf, paramName } from "@/lib/core/catalog/params";
import { splitToolId, type ToolDeclaration } from "@/lib/core/catalog/tool";
import { findTool } from "@/lib/core/catalog/toolbox";
import { isObject, type JsonObject, type Path } from "@/lib/core/json";
import { checkCapabilities } from "@/lib/core/rules/capability-gates";
import { noServerValues } from "@/lib/core/rules/render-action";
import type { Agent } from "@/lib/core/spec/agent";
import { destinationOf, type Step } from "@/lib/core/spec/hooks/hook";
import { advice, nearest, quoted } from "@/lib/core/spec/reader/nearest";
import { lateBoundRoots } from "@/lib/core/template/late-bound";
import { checkSqlText } from "./database";
import type { AppCheck, Findings } from "./findings";

/** Checks the tool that a step calls, on behalf of each of `agents`. */
export function checkDestination(step: Step, path: Path, agents: Agent[], check: AppCheck): void {
  if (step.type === "shell" && step.run_on === "agent") checkLocalAction(step, path, check);
  const name = destinationOf(step);
  if (name === undefined) return;
  const at = [...path, step.type === "pipe" ? "to" : "action" in step ? "action" : "type"];
  const tool = findTool(check.tools, name);
  if (!tool) {
    if (check.isPack && /^mcp[_.]/.test(name)) return;
    if (step.type === "shell")
      check.error(at, "A `shell` action needs the module. Add `shell: {}` to `tools.modules`.");
    else check.warn(at, `This app has no tool ${quoted(name)}, so the action will fail. ${hintFor(name, check.tools)}`);
    return;
  }

  for (const agent of agents) {
    const verdict = checkCapabilities({ app: check.app, agent, tool, by: { type: "hook" } });
    if (verdict.type !== "refused") continue;
    check.warn(at, `A capability gate would refuse this call. ${verdict.reason}`);
    break;
  }
  if (step.type === "pipe") checkSqlText(tool, step.map, [...path, "map"], check);
  else if ("params" in step) checkSqlText(tool, step.params, [...path, "params"], check);
  if (step.type === "pipe") checkParams(tool, { map: step.map, extra: step.extra }, path, check);
  else if ("params" in step) checkParams(tool, { params: step.params }, path, check);
}

function checkLocalAction(step: Extract<Step, { type: "shell" }>, path: Path, check: Findings): void {
  const serverValue = new RegExp(String.raw`\{\{(?:[^}]*\?\?)?\s*(${lateBoundRoots.join("|")})\b`);
  for (const key of ["command", "cwd"] as const) {
    if (serverValue.test(step[key] ?? "")) check.error([...path, key], noServerValues);
  }
}

/** Warns of unknown and missing parameters. `groups` are the maps under `path` that together hold the parameters. */
export function checkParams(tool: ToolDeclaration, groups: Record<string, JsonObject>, path: Path, check: Findings) {
  const { properties, required, additionalProperties } = inputSchemaOf(tool);
  if (!isObject(properties)) return;
  const known = Object.keys(properties);
  const given = new Set<unknown>();

  for (const [group, params] of Object.entries(groups)) {
    for (const key of Object.keys(params)) {
      const name = paramName(tool, key);
      given.add(known.includes(name) ? name : nearest(key, known));
      if (known.includes(name) || additionalProperties) continue;
      const message = `${quoted(tool.id)} has no parameter ${quoted(key)}. ${advice(key, known)}`;
      check.warn([...path, group, key], message, { key: true });
    }
  }

  const [first = ""] = Object.keys(groups);
  for (const name of Array.isArray(required) ? required.filter((each) => !given.has(each)) : []) {
    check.warn([...path, first], `${quoted(tool.id)} needs the parameter ${quoted(name)}. Add it to ${quoted(first)}.`);
  }
}

function hintFor(name: string, tools: ToolDeclaration[]): string {
  const { module: named, action } = splitToolId(name);
  const module = findModule(named);
  if (module && findTool(module.tools, name)) return `Add \`${module.id}: {}\` to \`tools.modules\`.`;
  if (module?.unsupported?.includes(action)) return "Sluice doesn't have it.";
  const ids = tools.map(({ id }) => id);
  const meant = nearest(name, ids);
  if (meant) return `Did you mean ${quoted(meant)}?`;
  if (splitMcpId(name)) return "Check it against the servers in `tools.modules.mcp`, and the tools that they list.";
  return named && !module ? `Sluice doesn't have the module ${quoted(named)}.` : "Name a tool as `module.action`.";
}

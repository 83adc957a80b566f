import { LRUCache } from "lru-cache";
import { join } from "pathe";
import { paramAt } from "@/lib/core/catalog/params";
import { type ParamRole, splitToolId, type ToolDeclaration } from "@/lib/core/catalog/tool";
import { type JsonObject, textsIn } from "@/lib/core/json";
import { Collector, TooCostly } from "./collector";
import { literal, type MachineFacts, type Meaning, type Word } from "./meaning";
import { filesInPatch } from "./patch";
import { isWithin, normalizeFacts, unknownProject, withHome } from "./paths";
import { readScript } from "./shell/read-script";
import { ShellState } from "./shell/shell-state";
import { looksLikeSql } from "./sql";

export interface MeaningCall {
  tool: Pick<ToolDeclaration, "id" | "paramAliases" | "paramRoles">;
  params: JsonObject;
}

type RoleValue = { role: ParamRole; text: string };

const commandTool: MeaningCall["tool"] = { id: "command", paramRoles: { command: "command" } };
const recentCommands = new LRUCache<string, JsonObject>({ max: 2, memoMethod: (command) => ({ command }) });
const noFacts: MachineFacts = {};
const meanings = new WeakMap<JsonObject, { toolId: string; facts: MachineFacts; meaning: Meaning }>();

/** What a call does. It is worked out once for the same `params` and `facts` objects, however many hooks ask. */
export function meaningOf(call: MeaningCall, facts = noFacts): Meaning {
  const known = meanings.get(call.params);
  if (known?.facts === facts && known.toolId === call.tool.id) return known.meaning;
  const roles = Object.entries(paramRolesOf(call));
  const values = roles.flatMap(([param, role]) => {
    const value = paramAt(call.tool, call.params, [param]);
    return value === undefined || value === null ? [] : textsIn(value).map((text) => ({ role, text }));
  });
  const isWorkspace = splitToolId(call.tool.id).module === "workspace";
  const meaning = meaningOfValues(isWorkspace ? values.map((value) => inWorkspace(value, facts)) : values, facts);
  meanings.set(call.params, { toolId: call.tool.id, facts, meaning });
  return meaning;
}

/** The parameters that a call's meaning is read from, each with what it stands for. */
export function paramRolesOf(call: MeaningCall): Record<string, ParamRole> {
  return call.tool.paramRoles ?? rolesByName(call);
}

/** What a bash command does. The result is cached for the latest commands. */
export function meaningOfCommand(command: string, facts = noFacts): Meaning {
  return meaningOf({ tool: commandTool, params: recentCommands.memo(command) }, facts);
}

/** The workspace has a root of its own, which stands for the project's, so none of its paths is outside. */
function inWorkspace({ role, text }: RoleValue, facts: MachineFacts): RoleValue {
  if (role === "search names") return { role, text };
  const { project = unknownProject } = normalizeFacts(facts);
  return { role, text: join(project, join("/", isWithin(project, text) ? text.slice(project.length) : text)) };
}

function meaningOfValues(values: RoleValue[], facts: MachineFacts): Meaning {
  const collector = new Collector(normalizeFacts(facts));
  const scope = new ShellState(collector);
  try {
    for (const { text } of values) collector.allowFor(text);
    // A tool's folder applies to its other parameters, so it comes first.
    for (const { role, text } of values) if (role === "cwd" && text) scope.enter(pathWord(text, scope));
    for (const { role, text } of values) readValue(role, text, scope);
  } catch (error) {
    // Thousands of chained operators in `$((…))` make a tree that is deeper than the stack.
    if (!(error instanceof TooCostly || error instanceof RangeError)) throw error;
    collector.isComplete = false;
  }
  return collector.finish(scope.branch);
}

function readValue(role: ParamRole, text: string, scope: ShellState): void {
  const { collector } = scope;
  if (role === "command") readScript(text, scope);
  else if (role === "sql") collector.addSql(literal(text));
  else if (role === "search") collector.addPath("read", pathWord(text, scope), scope, true);
  else if (role === "search names") collector.addPath("read", { ...literal(`**/${text}`), isGlob: true }, scope);
  else if (role === "patch") {
    for (const { access, path } of filesInPatch(text)) collector.addPath(access, pathWord(path, scope), scope);
  } else if (role !== "cwd") collector.addPath(role, pathWord(text, scope), scope);
}

function pathWord(text: string, { home }: ShellState): Word {
  return withHome(literal(text), home);
}

const verbs: [RegExp, ParamRole][] = [
  [/(^|_)(delete|remove|rm|unlink)(_|$)/, "delete"],
  [/(^|_)(write|edit|create|update|append|replace|move|rename|save|put)(_|$)/, "write"],
  [/(^|_)(read|view|cat|open|contents?)(_|$)/, "read"],
];

/** The part of a tool's id after its module, in snake case: `read_file` for `mcp_docs.readFile`. */
export function actionOf(toolId: string): string {
  const { action } = splitToolId(toolId);
  return action.replace(/(?<=[a-z])(?=[A-Z])|-/g, "_").toLowerCase();
}

/** A tool that doesn't declare its parameters' roles, such as an MCP server's, is read by the usual names. */
function rolesByName({ tool, params }: MeaningCall): Record<string, ParamRole> {
  const action = actionOf(tool.id);
  const [, access] = verbs.find(([verb]) => verb.test(action)) ?? [];
  const paths = access ? ["path", "paths", "file_path", "filePath", "notebook_path", "destination"] : [];
  return {
    command: "command",
    cwd: "cwd",
    sql: "sql",
    ...(typeof params.query === "string" && looksLikeSql(params.query) && { query: "sql" }),
    ...(/move|rename/.test(action) && access === "write" && { source: "delete" }),
    ...Object.fromEntries(paths.map((name) => [name, access])),
  };
}

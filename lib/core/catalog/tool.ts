import type { z } from "zod";
import type { Json, JsonObject } from "@/lib/core/json";

export const risks = ["low", "medium", "high"] as const;
export type Risk = (typeof risks)[number];

/**
 * Where a tool leaves its mark, which decides what happens when a crash cuts it off.
 * `none` runs again, `postgres` commits together with its outcome, and `outside` is reported as interrupted when an
 * agent called it and repeated under the same key when a hook or a step did.
 */
type Effect = "none" | "postgres" | "outside";

/**
 * What one of a tool's parameters is to a guard: a bash command, the folder that the call works in, a path that it
 * reads, writes or deletes, a folder that it searches, the names that it searches for, a patch, or SQL.
 */
export type ParamRole = "command" | "cwd" | "read" | "write" | "delete" | "search" | "search names" | "patch" | "sql";

/** Something that some outside agents can't do. */
export type Ability =
  | "ask"
  | "remove arguments"
  | "replace its own tools' results"
  | "refuse a prompt"
  | "be sent back to work"
  | "take context with a prompt"
  | "take context with a call"
  | "say that it needs input";

/** Stands in a tool's id for an MCP server that the outside agent doesn't name. */
export const unknownServer = "unnamed";

export interface ToolDeclaration<Input extends z.ZodType = z.ZodType, Output extends z.ZodType = z.ZodType> {
  /** `module.action` */
  id: string;
  /** What the model calls it, such as `Bash`. */
  shortName?: string;
  /** Other full ids that mean this tool. */
  aliases?: string[];
  /** Its agent has written `_` for each `-` in its name, so a `-` in a pattern also fits `_`. */
  hasReplacedHyphens?: true;
  description: string;
  risk: Risk;
  effect: Effect;
  /** For hooks only: the model is never offered it. */
  internal?: boolean;
  /** An outside agent's own tool, which Sluice only passes judgement on. */
  runByClient?: boolean;
  /** For such a tool, what its agent can't do, and the only parameters that it takes a new value for. */
  agentLimits?: { agentName: string; cannot: Ability[]; rewritable?: string[] };
  input: Input;
  /** Stands in for the JSON Schema of `input`, where another program wrote it. */
  inputSchema?: JsonObject;
  /** Other spellings of parameters, each with the name that it stands for. */
  paramAliases?: Record<string, string>;
  /** Left out, the roles are taken from the usual names of tools and parameters, such as `write_file` and `path`. */
  paramRoles?: Record<string, ParamRole>;
  /** The shape of the result's `data`. */
  output: Output;
}

/** The parts of a tool's context that a module can read only if it lists them. `lib/modules/module.ts` describes each. */
export type ModuleNeed = "app" | "agent" | "origin" | "tools" | "fill" | "fillBlock" | "conceal";

export interface ModuleDeclaration<
  Config extends z.ZodType = z.ZodType,
  Constraints extends z.ZodType = z.ZodType,
  Need extends ModuleNeed = ModuleNeed,
> {
  id: string;
  /** What its tools read beyond their own settings, the chat and the database. */
  needs?: Need[];
  aliases?: string[];
  description: string;
  config: Config;
  /** Its `config` comes with the secrets unfilled, so that an unset secret breaks only the part that uses it. */
  fillsOwnConfig?: boolean;
  /** Beyond `allowed_actions` and `blocked_actions`, which every module takes. */
  constraints: Constraints;
  tools: ToolDeclaration[];
  /** Actions that the module has in Digitorn and not here. They are named, not treated as typos. */
  unsupported?: string[];
}

export interface ToolResult {
  success: boolean;
  data: Json;
  error: string | null;
  /** `passing: true` marks a temporary failure, which a retry may fix. Stored results have it under that name. */
  metadata: JsonObject;
}

export function declareTool<Input extends z.ZodType, Output extends z.ZodType>(tool: ToolDeclaration<Input, Output>) {
  return tool;
}

export function declareModule<Config extends z.ZodType, Constraints extends z.ZodType, Need extends ModuleNeed = never>(
  module: ModuleDeclaration<Config, Constraints, Need>,
) {
  return module;
}

export function splitToolId(id: string): { module: string; action: string } {
  const dot = id.indexOf(".");
  return { module: id.slice(0, Math.max(dot, 0)), action: id.slice(dot + 1) };
}

export function failure(error: string, metadata: JsonObject = {}): ToolResult {
  return { success: false, data: null, error, metadata };
}

/** The first sentence of its description. The rest is for models. */
export function purposeOf(tool: ToolDeclaration | undefined): string {
  return tool?.description.split(/(?<=\.) /)[0] ?? "";
}

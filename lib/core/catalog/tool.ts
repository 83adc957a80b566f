import type { z } from "zod";
import type { Json, JsonObject } from "@/lib/core/json";

export const risks = ["low", "medium", "high"] as const;
export type Risk = (typeof risks)[number];

/**
 * Where a tool has side effects, which decides what happens when a crash interrupts a call. A `none` call runs again. A
 * `postgres` call commits in the same transaction as its outcome. An `outside` call is reported as interrupted if an
 * agent made it, and is repeated with the same idempotency key if a hook or a step did.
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

/** The server id that is used in a tool's id when the outside agent doesn't say which MCP server the tool is from. */
export const unknownServer = "unnamed";

export interface ToolDeclaration<Input extends z.ZodType = z.ZodType, Output extends z.ZodType = z.ZodType> {
  /** `module.action` */
  id: string;
  /** What the model calls it, such as `Bash`. */
  shortName?: string;
  /** Other full ids that mean this tool. */
  aliases?: string[];
  /** The outside agent replaced each `-` in the tool's name with `_`, so a `-` in a pattern also matches `_`. */
  hasReplacedHyphens?: true;
  description: string;
  risk: Risk;
  effect: Effect;
  /** For hooks only: the model is never offered it. */
  internal?: boolean;
  /** The tool is an outside agent's own. Sluice decides whether a call may run, and the agent runs it. */
  runByClient?: boolean;
  /** For a `runByClient` tool: what its agent can't do, and the only parameters that a hook may rewrite. */
  agentLimits?: { agentName: string; cannot: Ability[]; rewritable?: string[] };
  input: Input;
  /** The JSON Schema that another program, such as an MCP server, gave. It is used instead of converting `input`. */
  inputSchema?: JsonObject;
  /** Other spellings of parameters, each with the name that it stands for. */
  paramAliases?: Record<string, string>;
  /** What each parameter is to a guard. If unset, it is inferred from common names, such as `write_file` and `path`. */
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
  /** Actions that the module has in Digitorn and not here. They are reported as unsupported, not as typos. */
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

/** The first sentence of a tool's description, for showing to people. The rest is written for models. */
export function purposeOf(tool: ToolDeclaration | undefined): string {
  return tool?.description.split(/(?<=\.) /)[0] ?? "";
}

import type { z } from "zod";
import { sampleNotification } from "@/lib/core/agents/notification";
import { isObject, type Json, type JsonObject, type Path } from "@/lib/core/json";
import { type Moment, type PlanState, scopeOf } from "@/lib/core/rules/moment";
import { matchesTool } from "@/lib/core/rules/tool-matcher";
import { hasValueOn } from "@/lib/core/spec/checks/hook-placeholders";
import { describeFields } from "@/lib/core/spec/describe";
import type { Condition } from "@/lib/core/spec/hooks/conditions";
import { type HookEvent, hookEvents } from "@/lib/core/spec/hooks/events";
import { shapeOf } from "@/lib/core/spec/reader/shape";
import { inputShapeOf } from "./params";
import type { ToolDeclaration, ToolResult } from "./tool";

/** A value that a template can read. */
export interface SourceField {
  /** Such as `tool.result.stdout`. */
  path: string;
  /** Such as `{{tool.result.stdout}}`. */
  placeholder: string;
  title: string;
  description: string;
  /** The heading that it is listed under. */
  group: string;
  /** In words, such as `text`. */
  type: string;
  sample: Json | undefined;
  /** The field is seldom the one that a user wants, for example because it is declared but absent from the sample. */
  isRare: boolean;
}

/** A recorded call, from which sample values are taken. */
export interface KnownCall {
  /** The tool's full id. */
  tool: string;
  params: JsonObject;
  result?: ToolResult | null;
}

/** The values that a hook's templates can read, with the sample event that the editor previews them against. */
export interface Sources {
  fields: SourceField[];
  /** The sample event, from which each field's `sample` is read. */
  moment: Moment;
  state: PlanState;
  /** Whether the sample is a recorded call, as opposed to one that was generated from the tool's schema. */
  isRecorded: boolean;
}

type Described = Omit<SourceField, "placeholder" | "sample" | "group">;

const maxDepth = 3;
const maxFieldsPerValue = 100;

/** The tools whose calls the condition doesn't rule out by name. */
export function matchedTools(condition: Condition, tools: ToolDeclaration[]): ToolDeclaration[] {
  return tools.filter((tool) => holdsFor(condition, tool) !== false);
}

/** Whether the condition holds for calls to this tool. Undefined if that depends on more than the tool's name. */
function holdsFor(condition: Condition, tool: ToolDeclaration): boolean | undefined {
  if (condition.type === "tool_name") return matchesTool(condition.match, tool);
  if (condition.type === "not") {
    const inner = holdsFor(condition.condition, tool);
    return inner === undefined ? undefined : !inner;
  }
  if (!("conditions" in condition) || condition.conditions.length === 0) return undefined;
  const answers = condition.conditions.map((inner) => holdsFor(inner, tool));
  const decisive = condition.type === "any_of";
  if (answers.includes(decisive)) return decisive;
  return answers.includes(undefined) ? undefined : !decisive;
}

/** What a hook's templates can read. `tools` are all of the app's, and `calls` come newest first. */
export function sourcesOf(
  { on: event, condition }: { on: HookEvent; condition: Condition },
  tools: ToolDeclaration[],
  calls: KnownCall[] = [],
): Sources {
  const matched = hookEvents[event].tool ? matchedTools(condition, tools) : [];
  const hasResult = hookEvents[event].tool === "result";
  const fitting = calls.filter((call) => matched.some(({ id }) => id === call.tool) && (call.result || !hasResult));
  const recorded = fitting.find((call) => call.result?.success) ?? fitting[0];
  const tool = matched.find(({ id }) => id === recorded?.tool) ?? matched[0];
  const { params, result } = recorded ?? sampleCall(tool);
  const moment: Moment = {
    event,
    call: tool && { tool, params, result: (hasResult && result) || undefined },
    error: hasValueOn(event, "error", undefined)
      ? { code: "timeout", message: "‹message›", hookId: "‹hook›" }
      : undefined,
    notification: event === "needs_input" ? sampleNotification : undefined,
  };

  const groups: Record<string, Described[]> = {
    Result: [
      ...matched.flatMap(({ output }) => schemaFields(output, "tool.result")),
      ...recordedFields(result?.data, "tool.result"),
      fixed("tool.result", "Whole result", "All of it, as JSON.", "map"),
      fixed("tool.result.success", "Succeeded", "Whether the call worked.", "boolean"),
      fixed("tool.error", "Failure", "Why the call failed or was refused. Empty when it worked."),
    ],
    Call: [
      ...matched.flatMap((each) => schemaFields(inputShapeOf(each), "tool.params")),
      ...recordedFields(params, "tool.params"),
      fixed("tool.params", "All parameters", "All of them, as JSON.", "map"),
      fixed("tool.name", "Tool name", "Its full id."),
    ],
    Failure: [
      fixed("error.message", "Error message", "What went wrong."),
      fixed("error.code", "Error code", "Such as `timeout` or `rate_limit`."),
      fixed("hook.id", "Failed hook", "Its id."),
    ],
    Notification: [
      fixed("notification.message", "Message", "What the agent tells its user."),
      fixed("notification.kind", "Kind", "`permission`, `question` or `idle`."),
    ],
    Chat: [
      fixed("session.id", "Chat id", "Names the chat."),
      fixed("session.url", "Chat link", "Where to open the chat."),
      fixed("session.cwd", "Working directory", "The folder that the call starts in, on the agent's machine."),
      fixed("session.project", "Project", "The project's root folder."),
      fixed("session.branch", "Git branch", "The one that is checked out, if that is known."),
      fixed("session.user", "User", "The email address of the person whose chat it is."),
      fixed("session.agent", "Agent", "The id of the app's agent, or an outside agent such as `claude-code`."),
      fixed("sys.timestamp", "Time", "When the action runs."),
    ],
  };
  const state = sampleState(tools);
  const scope = scopeOf(moment, state);
  const fields = new Map<string, SourceField>();
  for (const [group, described] of Object.entries(groups)) {
    for (const field of described) {
      const steps = field.path.split(".");
      if (fields.has(field.path) || !hasValueOn(event, steps[0] ?? "", steps[1])) continue;
      const sample = scope.read(steps);
      const isRare = field.isRare && sample === undefined;
      fields.set(field.path, { ...field, placeholder: `{{${field.path}}}`, group, sample, isRare });
    }
  }
  return { fields: [...fields.values()], moment, state, isRecorded: recorded !== undefined };
}

/** The fields of a value at `root`: those that are declared, and those that a recorded one has besides. */
export function fieldsOfValue(schema: z.core.$ZodType | undefined, value: Json | undefined, root: string): Described[] {
  const all = [...(schema ? schemaFields(schema, root) : []), ...recordedFields(value, root)];
  return all.filter((field) => all.find(({ path }) => path === field.path) === field);
}

function fixed(path: string, title: string, description: string, type = "text"): Described {
  return { path, title, description, type, isRare: false };
}

function schemaFields(schema: z.core.$ZodType, root: string, depth = 1): Described[] {
  return describeFields(schema).flatMap(({ key, title, description, type, schema }) => [
    { path: `${root}.${key}`, title, description, type, isRare: true },
    ...(depth < maxDepth ? schemaFields(schema, `${root}.${key}`, depth + 1) : []),
  ]);
}

/** The fields that a recorded value has. For a tool that declares no schema, these are the only known fields. */
function recordedFields(value: Json | undefined, root: string, within: Path = []): Described[] {
  const entries = Array.isArray(value) ? value.slice(0, 1).entries() : Object.entries(isObject(value) ? value : {});
  return [...entries]
    .filter(([key]) => /^[\p{L}\p{N}_$@:/-]+$/u.test(String(key)))
    .slice(0, maxFieldsPerValue)
    .flatMap(([key, item]) => {
      const path = [...within, key];
      const field = fixed([root, ...path].join("."), path.join("."), "Seen in a recorded call.", typeOfValue(item));
      return [field, ...(path.length < maxDepth ? recordedFields(item, root, path) : [])];
    })
    .slice(0, maxFieldsPerValue);
}

function typeOfValue(value: Json): string {
  if (typeof value === "object") return value === null ? "any value" : Array.isArray(value) ? "list" : "map";
  return typeof value === "string" ? "text" : typeof value;
}

function sampleCall(tool: ToolDeclaration | undefined): Omit<KnownCall, "tool"> {
  if (!tool) return { params: {} };
  return {
    params: sampleObject(inputShapeOf(tool)),
    result: { success: true, data: sampleObject(tool.output), error: null, metadata: {} },
  };
}

/** A sample object with the required fields, plus the first field, which is usually the tool's main parameter. */
function sampleObject(schema: z.core.$ZodType, depth = 1): JsonObject {
  // An MCP server's schema can be recursive.
  if (depth > maxDepth) return {};
  const fields = describeFields(schema).filter(({ required }, index) => required || index === 0);
  return Object.fromEntries(fields.map(({ key, title, schema }) => [key, sampleValue(schema, title, depth)]));
}

function sampleValue(schema: z.core.$ZodType, title: string, depth: number): Json {
  const shape = shapeOf(schema);
  if (shape.type === "object") return sampleObject(schema, depth + 1);
  if (shape.type === "enum") return shape.words[0] ?? "";
  const plain: Record<string, Json> = { number: 0, boolean: false, list: [], record: {} };
  return plain[shape.type] ?? `‹${title.toLowerCase()}›`;
}

function sampleState(tools: ToolDeclaration[]): PlanState {
  const counts = { turn: 1, tools: 1, messages: 2, tokens: 0, window: 1, maxTurns: 50 };
  const session = { id: "‹chat id›", url: "‹chat link›", user: "‹email address›", agent: "‹agent›" };
  const facts = { cwd: "/‹project›", branch: "‹branch›" };
  return { now: 0, counts, tallies: {}, recentMessages: [], session, facts, tools };
}

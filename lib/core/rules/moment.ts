import { paramAt } from "@/lib/core/catalog/params";
import type { ToolDeclaration, ToolResult } from "@/lib/core/catalog/tool";
import type { TurnCall } from "@/lib/core/events/turn-calls";
import type { Counts, Failure, FireCount, Notification } from "@/lib/core/events/types";
import { type Json, type JsonObject, type Path, valueAt } from "@/lib/core/json";
import type { MachineFacts } from "@/lib/core/meaning/meaning";
import { normalizeFacts } from "@/lib/core/meaning/paths";
import type { HookEvent } from "@/lib/core/spec/hooks/events";
import type { TemplateScope } from "@/lib/core/template/render";

/** The tool call that a hook event is about. It has a `result` once the tool has run. */
export interface MomentCall {
  tool: Pick<ToolDeclaration, "id" | "shortName" | "aliases" | "paramAliases" | "paramRoles" | "runByClient">;
  params: JsonObject;
  result?: ToolResult;
}

/**
 * One occurrence of a hook event, such as the `tool_start` of one call, with the data that hooks can read. The code
 * calls this a moment, after the `momentId` field of stored events.
 */
export interface Moment {
  event: HookEvent;
  call?: MomentCall;
  error?: Failure & { hookId?: string };
  notification?: Notification;
}

/**
 * Everything besides the hooks and the event that a plan depends on. The caller supplies it, so that planning is pure.
 */
export interface PlanState {
  /** In milliseconds since 1970. */
  now: number;
  counts: Counts;
  /** How often and when each hook has fired, by hook id. A hook with no entry has never fired. */
  tallies: Record<string, FireCount>;
  /**
   * Whether each hook fired, for those that an outside agent's machine has decided. This overrides their conditions.
   */
  decided?: Map<string, boolean>;
  /** The text of the last five messages. */
  recentMessages: string[];
  /** The agent's calls in this turn, oldest first. */
  turnCalls?: TurnCall[];
  /** The user's latest message. */
  prompt?: string;
  /** Set while a gate on `turn_start` is decided. It judges `prompt` alone, or one earlier message could refuse all later ones. */
  readsPromptOnly?: true;
  /** `user` is an email address. `agent` is an outside agent's name, or else the id of the app's agent. */
  session: { id: string; url: string; user?: string; agent?: string };
  /** The machine facts of the event's call, if it has one. */
  facts?: MachineFacts;
  /** The tools that an action's destination is looked up in. */
  tools: ToolDeclaration[];
}

/** The values that a hook's placeholders can read for this event, such as `tool` and `session`. */
export function scopeOf(moment: Moment, state: PlanState): TemplateScope {
  const { call, error, notification } = moment;
  const others: JsonObject = {
    error: error ? { code: error.code, message: error.message } : {},
    hook: error?.hookId ? { id: error.hookId } : {},
    ...(notification && { notification }),
  };
  return {
    roots: ["tool", "session", ...Object.keys(others)],
    read(path) {
      if (path[0] === "tool") return call && readCall(call, path.slice(1));
      return path[0] === "session" ? readSession(state, path.slice(1)) : valueAt(others, path);
    },
  };
}

function readSession({ session, facts = {} }: PlanState, path: string[]): Json | undefined {
  const { id, url, user = null, agent = null } = session;
  if (path.length === 0) return { id, url };
  const { cwd = null, project = null, branch = null } = normalizeFacts(facts);
  return valueAt({ id, url, user, agent, cwd, project, branch }, path) ?? undefined;
}

/** The value at a path in a result. A path that isn't found at the top level is tried under `data`. */
export function resultAt(result: ToolResult | undefined, path: Path): Json | undefined {
  if (!result) return undefined;
  const found = valueAt({ ...result }, path);
  return found === undefined ? valueAt(result.data, path) : found;
}

/** The value at a path under `tool`, such as `params.command`. */
export function readCall({ tool, params, result }: MomentCall, [field, ...rest]: string[]): Json | undefined {
  if (field === "params") return paramAt(tool, params, rest);
  if (field === "result") return resultAt(result, rest);
  const names = { name: tool.id, fqn: tool.id, error: result?.error ?? "" };
  return field === undefined
    ? { name: tool.id, params, result: result ? { ...result } : null }
    : valueAt(names, [field, ...rest]);
}

import { paramAt } from "@/lib/core/catalog/params";
import type { ToolDeclaration, ToolResult } from "@/lib/core/catalog/tool";
import type { Counts, Failure, FireCount, Notification } from "@/lib/core/events/types";
import { type Json, type JsonObject, type Path, valueAt } from "@/lib/core/json";
import type { MachineFacts } from "@/lib/core/meaning/meaning";
import { tidyFacts } from "@/lib/core/meaning/paths";
import type { HookEvent } from "@/lib/core/spec/hooks/events";
import type { Scope } from "@/lib/core/template/render";

export interface MomentCall {
  tool: Pick<ToolDeclaration, "id" | "shortName" | "aliases" | "paramAliases" | "paramRoles" | "runByClient">;
  params: JsonObject;
  result?: ToolResult;
}

/** One occurrence of an event, as hooks see it. */
export interface Moment {
  event: HookEvent;
  call?: MomentCall;
  error?: Failure & { hookId?: string };
  notification?: Notification;
}

/** Every outside fact that a plan depends on. */
export interface PlanState {
  /** In milliseconds since 1970. */
  now: number;
  counts: Counts;
  /** By hook id. A hook with none has never fired. */
  tallies: Record<string, FireCount>;
  /** The text of the last five messages. */
  recentMessages: string[];
  /** The user's latest message. */
  prompt?: string;
  /** Set while a gate on `turn_start` is decided. It judges `prompt` alone, or one earlier message could refuse all later ones. */
  readsPromptOnly?: true;
  /** `user` is an email address. `agent` is an outside agent's name, or else the id of the app's agent. */
  session: { id: string; url: string; user?: string; agent?: string };
  /** Those of the event's call, if it has one. */
  facts?: MachineFacts;
  /** The tools that an action's destination is looked up in. */
  tools: ToolDeclaration[];
}

export function scopeOf(moment: Moment, state: PlanState): Scope {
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
  const { cwd = null, project = null, branch = null } = tidyFacts(facts);
  return valueAt({ id, url, user, agent, cwd, project, branch }, path) ?? undefined;
}

/** A path that isn't in the result's envelope is tried under its `data`. */
export function resultAt(result: ToolResult | undefined, path: Path): Json | undefined {
  if (!result) return undefined;
  const found = valueAt({ ...result }, path);
  return found === undefined ? valueAt(result.data, path) : found;
}

function readCall({ tool, params, result }: MomentCall, [field, ...rest]: string[]): Json | undefined {
  if (field === "params") return paramAt(tool, params, rest);
  if (field === "result") return resultAt(result, rest);
  const names = { name: tool.id, fqn: tool.id, error: result?.error ?? "" };
  return field === undefined
    ? { name: tool.id, params, result: result ? { ...result } : null }
    : valueAt(names, [field, ...rest]);
}

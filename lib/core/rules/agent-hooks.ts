import { notifyChange } from "@/lib/core/catalog/lsp";
import type { Agent } from "@/lib/core/spec/agent";
import { type App, contextSettingsOf } from "@/lib/core/spec/app";
import { packHooksOf } from "@/lib/core/spec/graph/placed-hooks";
import { type Hook, hookSchema } from "@/lib/core/spec/hooks/hook";
import { stepsOf } from "@/lib/core/spec/hooks/steps";
import { checkCapabilities } from "./capability-gates";

const known = new WeakMap<Agent, Hook[]>();

/** The packs' hooks, the app's, the agent's own, and then those that the `lsp` module and `auto_compact` stand for. */
export function hooksOf(app: App, agent: Agent): Hook[] {
  const hooks =
    known.get(agent) ??
    withAutoCompact(
      withDiagnostics([...packHooksOf(app), ...app.runtime.hooks, ...agent.hooks], app, agent),
      app,
      agent,
    );
  known.set(agent, hooks);
  return hooks;
}

/** The scope in which a hook's fires are counted. Watch mode has its own count, so it doesn't use up `max_fires`. */
export function fireCountScopeOf(hook: Hook, sessionId: string): string {
  return (compacts(hook) ? sessionId : "") + (hook.mode === "watch" ? "watch" : "");
}

function compacts(hook: Hook): boolean {
  return stepsOf(hook.action).some((step) => step.type === "compact_context");
}

function withAutoCompact(hooks: Hook[], app: App, agent: Agent): Hook[] {
  const { auto_compact, compression_trigger } = contextSettingsOf(app, agent);
  if (!auto_compact || hooks.some((hook) => hook.enabled && hook.mode !== "watch" && compacts(hook))) return hooks;
  const automatic = hookSchema.parse({
    id: "_auto_compact",
    on: "turn_start",
    condition: { type: "context_pressure", threshold: compression_trigger },
    action: { type: "compact_context" },
    cooldown: 30,
  });
  return [...hooks, automatic];
}

/**
 * Adds the `lsp` module's automatic hook. Since no one wrote that hook, it is added only if its call needs no approval.
 */
function withDiagnostics(hooks: Hook[], app: App, agent: Agent): Hook[] {
  const isWanted =
    app.tools.modules.lsp &&
    !hooks.some((hook) => stepsOf(hook.action).some((step) => step.type === "lsp_diagnose")) &&
    checkCapabilities({ app, agent, tool: notifyChange, by: { type: "hook" } }).type === "allowed";
  if (!isWanted) return hooks;
  const automatic = hookSchema.parse({
    id: "_diagnostics",
    on: "tool_end",
    condition: { type: "tool_name", match: ["filesystem.write|filesystem.*edit|workspace.write|workspace.edit"] },
    action: { type: "lsp_diagnose" },
  });
  return [...hooks, automatic];
}

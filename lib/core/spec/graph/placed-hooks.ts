import type { Path } from "@/lib/core/json";
import type { Agent } from "@/lib/core/spec/agent";
import { type App, actingAgents } from "@/lib/core/spec/app";
import type { Action } from "@/lib/core/spec/hooks/actions";
import type { HookEvent } from "@/lib/core/spec/hooks/events";
import type { Hook, Step } from "@/lib/core/spec/hooks/hook";

/** A hook, with its path in the app's file. */
export interface PlacedHook {
  hook: Hook;
  path: Path;
  /** Unset for a hook of every agent. */
  agent?: Agent;
}

/** An action that isn't a chain, with its path in the app's file. */
export interface PlacedAction {
  step: Step;
  path: Path;
}

/** The app's hooks, followed by each agent's. Hooks of equal priority fire in this order. */
export function placedHooks({ runtime, agents }: App): PlacedHook[] {
  return [
    ...runtime.hooks.map((hook, index) => ({ hook, path: ["runtime", "hooks", index] })),
    ...agents.flatMap((agent, place) =>
      agent.hooks.map((hook, index) => ({ hook, agent, path: ["agents", place, "hooks", index] })),
    ),
  ];
}

/** The hooks that the app has from its packs. They have no place in its file. */
export function packHooksOf({ packs = [] }: Pick<App, "packs">): Hook[] {
  return packs.flatMap(({ hooks }) => hooks);
}

/** Every hook that the app has: its packs', and then its own. */
export function allHooksOf(app: App): Hook[] {
  return [...packHooksOf(app), ...placedHooks(app).map(({ hook }) => hook)];
}

/** The hooks on an event, in firing order. */
export function hooksOnEvent(hooks: PlacedHook[], event: HookEvent): PlacedHook[] {
  return hooks.filter(({ hook }) => hook.on === event).sort((a, b) => a.hook.priority - b.hook.priority);
}

/** A hook's actions in the order that they run, however its chains nest. */
export function placedActions({ hook, path }: PlacedHook): PlacedAction[] {
  const within = (action: Action, at: Path): PlacedAction[] =>
    action.type === "chain"
      ? action.actions.flatMap((inner, index) => within(inner, [...at, "actions", index]))
      : [{ step: action, path: at }];
  return within(hook.action, [...path, "action"]);
}

/** The agents that a hook applies to. */
export function agentsOf(app: App, { agent }: Pick<PlacedHook, "agent">): Agent[] {
  return agent ? [agent] : actingAgents(app);
}

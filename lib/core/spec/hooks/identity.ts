import { freeName } from "@/lib/core/ids";
import type { App } from "@/lib/core/spec/app";
import { allHooksOf, type PlacedHook, placedHooks } from "@/lib/core/spec/graph/placed-hooks";
import type { Hook } from "./hook";

/** Two hooks count as the same hook if this returns equal values for them. */
type MatchKey = (hook: Hook) => unknown;

const allButId: MatchKey = ({ id: _, ...rest }) => rest;

/** What the id of a hook that has none starts with, such as `tool_end_pipe`. */
function stemOf({ hook, agent }: PlacedHook): string {
  return [agent?.id, hook.on, hook.action.type].filter(Boolean).join("_");
}

/** Whether the id is the stem, with or without a number after it. */
export function isGeneratedId(id: string, stem: string): boolean {
  return id.startsWith(stem) && /^(_\d+)?$/.test(id.slice(stem.length));
}

export function hasGeneratedId(placed: PlacedHook): boolean {
  return isGeneratedId(placed.hook.id, stemOf(placed));
}

/**
 * Gives each `unnamed` hook the id that it had in the previous version. Without this, such hooks are numbered in file
 * order, so moving or deleting one would transfer its counts and its history to another.
 */
export function inheritHookIds(app: App, unnamed: PlacedHook[], previous: App): App {
  const renumbered = new Set(unnamed.map(({ hook }) => hook));
  const hooks = placedHooks(app);
  const taken = new Set(hooks.flatMap(({ hook }) => (renumbered.has(hook) ? [] : hook.id)));
  const earlier = placedHooks(previous).filter((placed) => hasGeneratedId(placed) && !taken.has(placed.hook.id));
  const pairs = pairHooks(earlier, unnamed, stemOf, [
    allButId,
    ({ condition, action }) => [condition, action],
    ({ action }) => action,
    ({ condition }) => condition,
    () => "any",
  ]);
  for (const { id } of pairs.values()) taken.add(id);

  const idOf = (placed: PlacedHook) => {
    if (!renumbered.has(placed.hook)) return placed.hook.id;
    const inherited = pairs.get(placed.hook);
    if (inherited) return inherited.id;
    const id = freeName(stemOf(placed), taken);
    taken.add(id);
    return id;
  };
  return withHookIds(app, hooks.map(idOf));
}

/** Finds the hooks that were renamed between two versions. The result maps each new id to the old one. */
export function renamedHooks(before: App, after: App): Map<string, string> {
  const pairs = pairHooks(placedHooks(before), placedHooks(after), ({ agent }) => agent?.id, [
    (hook) => hook,
    allButId,
    ({ id }) => id,
    ({ on, action }) => [on, action],
  ]);
  return new Map([...pairs].flatMap(([hook, old]) => (hook.id === old.id ? [] : [[hook.id, old.id]])));
}

/** The ids of the app's own hooks, in the order of `placedHooks`. */
export function hookIdsOf(app: App): string[] {
  return placedHooks(app).map(({ hook }) => hook.id);
}

/** The ids of the app's own hooks and of its packs'. */
export function allHookIdsOf(app: App): string[] {
  return allHooksOf(app).map(({ id }) => id);
}

/** A copy of the app whose hooks have these ids, in the order of `placedHooks`. Any further hooks keep their own. */
export function withHookIds(app: App, ids: string[]): App {
  const left = ids.values();
  const named = (hooks: Hook[]) => hooks.map((hook) => ({ ...hook, id: left.next().value ?? hook.id }));
  return {
    ...app,
    runtime: { ...app.runtime, hooks: named(app.runtime.hooks) },
    agents: app.agents.map((agent) => ({ ...agent, hooks: named(agent.hooks) })),
  };
}

/** Pairs each hook of `after` with one of `before` in the same group. The `matchKeys` are tried in order. */
function pairHooks(
  before: PlacedHook[],
  after: PlacedHook[],
  groupOf: (placed: PlacedHook) => string | undefined,
  matchKeys: MatchKey[],
): Map<Hook, Hook> {
  const pairs = new Map<Hook, Hook>();
  for (const matchKey of matchKeys) {
    const keyOf = (placed: PlacedHook) => JSON.stringify([groupOf(placed), matchKey(placed.hook)]);
    const paired = new Set(pairs.values());
    const candidates = new Map<string, Hook[]>();
    for (const placed of before.filter(({ hook }) => !paired.has(hook))) {
      const key = keyOf(placed);
      candidates.set(key, [...(candidates.get(key) ?? []), placed.hook]);
    }
    for (const placed of after.filter(({ hook }) => !pairs.has(hook))) {
      const old = candidates.get(keyOf(placed))?.shift();
      if (old) pairs.set(placed.hook, old);
    }
  }
  return pairs;
}

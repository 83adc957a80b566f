import {
  childOf,
  childrenOf,
  entry,
  type MapNode,
  subtreeAt,
  type Tree,
  textOf,
  treeOf,
} from "@/lib/core/spec/reader/tree";

/**
 * Gives each hook that has no id one made of its agent, event and action, such as `tool_end_pipe`. It stays the same
 * when the hook's settings change and when hooks of other kinds come and go. Hooks of one kind are numbered in order,
 * and `inheritHookIds` keeps each one's number from version to version.
 */
export function nameHooks(app: Tree): Tree {
  const owners = [childOf(app, "runtime"), ...childrenOf(childOf(app, "agents"))];
  const hooks = owners.flatMap((owner) => childrenOf(childOf(owner, "hooks")).map((hook) => ({ owner, hook })));
  const taken = new Set(hooks.map(({ hook }) => textOf(childOf(hook, "id"))));
  const counts = new Map<string, number>();

  for (const { owner, hook } of hooks) {
    if (hook.type !== "map" || childOf(hook, "id")) continue;
    const stem = stemOf(hook, textOf(childOf(owner, "id")));
    let count = counts.get(stem) ?? 1;
    const id = () => (count === 1 ? stem : `${stem}_${count}`);
    while (taken.has(id())) count++;
    counts.set(stem, count);
    taken.add(id());
    // Changing the map in place is safe, because `conform` has just created it.
    hook.entries.unshift(entry("id", treeOf(id(), { start: hook.start, end: hook.start })));
  }
  return app;
}

function stemOf(hook: MapNode, agent: string | undefined): string {
  const event = textOf(childOf(hook, "on")) ?? "turn_end";
  return [agent, event, textOf(subtreeAt(hook, ["action", "type"]))].filter(Boolean).join("_");
}

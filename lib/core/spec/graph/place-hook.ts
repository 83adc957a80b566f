import type { App } from "@/lib/core/spec/app";
import type { Edit } from "@/lib/core/spec/edit/apply-edits";
import type { HookEvent } from "@/lib/core/spec/hooks/events";
import { whyHookUnsupported } from "./event-support";
import { type GestureResult, keepId, refuse } from "./gesture-result";
import { hooksOnEvent, type PlacedHook, placedHooks } from "./placed-hooks";

/**
 * Moves a hook to an event and, if `index` is given, to that position in the event's firing order. Hooks of equal
 * priority fire in file order, so priorities are changed only where moving the hook in the file isn't enough.
 */
export function placeHook(app: App, moved: PlacedHook, event: HookEvent, index?: number): GestureResult {
  refuse(whyHookUnsupported(moved.hook, event));
  const edits: Edit[] = [keepId(moved)];
  if (event !== moved.hook.on) edits.push({ type: "set", path: [...moved.path, "on"], value: event });
  if (index === undefined) return { edits, select: moved.path };

  const others = hooksOnEvent(placedHooks(app), event).filter(({ hook }) => hook.id !== moved.hook.id);
  const [before, after] = [others.slice(0, index), others.slice(index)];
  const priority = priorityBetween(moved, before.at(-1), after[0]);

  const isTied = ({ agent, hook }: PlacedHook) => agent === moved.agent && hook.priority === priority;
  const slot = slotBetween(slotOf(moved), before.findLast(isTied), after.find(isTied));

  let last: SortKey | undefined;
  for (const placed of [...before, moved, ...after]) {
    const sortKey =
      placed === moved
        ? { priority, list: listOf(moved), slot }
        : { priority: placed.hook.priority, list: listOf(placed), slot: slotOf(placed) };
    if (last && !firesAfter(sortKey, last)) sortKey.priority = last.priority + 1;
    if (sortKey.priority !== placed.hook.priority) {
      edits.push({ type: "set", path: [...placed.path, "priority"], value: sortKey.priority });
    }
    last = sortKey;
  }

  const from = slotOf(moved);
  const to = slot > from ? Math.floor(slot) : Math.ceil(slot);
  if (to !== from) edits.push({ type: "move", path: moved.path, index: to });
  return { edits, select: moved.path.with(-1, to) };
}

/** The three things that decide the firing order, the most significant first. */
interface SortKey {
  priority: number;
  list: number;
  slot: number;
}

function firesAfter(a: SortKey, b: SortKey): boolean {
  return (a.priority - b.priority || a.list - b.list || a.slot - b.slot) > 0;
}

function listOf({ agent, path }: PlacedHook): number {
  return agent ? Number(path[1]) : -1;
}

function slotOf({ path }: PlacedHook): number {
  return Number(path.at(-1));
}

/**
 * The priority closest to the hook's current one that sorts it between `previous` and `next`. It can equal a
 * neighbour's only if the order of their lists breaks the tie the right way.
 */
function priorityBetween(moved: PlacedHook, previous?: PlacedHook, next?: PlacedHook): number {
  const lowest = previous ? previous.hook.priority + Number(listOf(previous) > listOf(moved)) : -Infinity;
  const highest = next ? next.hook.priority - Number(listOf(next) < listOf(moved)) : Infinity;
  return Math.max(lowest, Math.min(moved.hook.priority, highest));
}

/** The index that puts a hook between two others of its list. A result such as 2.5 means between items 2 and 3. */
function slotBetween(slot: number, previous?: PlacedHook, next?: PlacedHook): number {
  if (previous && slot < slotOf(previous)) return slotOf(previous) + 0.5;
  if (next && slot > slotOf(next)) return slotOf(next) - 0.5;
  return slot;
}

import { quoted } from "./nearest";
import { inside, type ReadPosition, report } from "./place";
import { formatPath } from "./report";
import { entry, findKey, isNull, type MapEntry, type MapNode, spanOf, type Tree } from "./tree";

export function without(map: MapNode, gone: MapEntry | undefined): MapNode {
  return { ...map, entries: map.entries.filter((each) => each !== gone) };
}

function withValue(map: MapNode, old: MapEntry, value: Tree): MapNode {
  return { ...map, entries: map.entries.map((each) => (each === old ? { ...old, value } : each)) };
}

function take(map: MapNode, [key = "", ...rest]: string[]): { left: MapNode; taken: MapEntry } | undefined {
  const found = findKey(map, key);
  if (!found) return undefined;
  if (rest.length === 0) return { left: without(map, found), taken: found };
  const inner = found.value.type === "map" ? take(found.value, rest) : undefined;
  return inner && { left: withValue(map, found, inner.left), taken: inner.taken };
}

/** Adds `moved` at `path` under `map`, making the maps on the way. */
export function put(map: MapNode, path: string[], moved: MapEntry, place: ReadPosition): MapNode {
  const [key = "", ...rest] = path;
  const found = findKey(map, key);
  const here = inside(place, key);
  if (found && !isNull(found.value)) {
    if (rest.length === 0) return withValue(map, found, join(found.value, moved, here));
    return found.value.type === "map" ? withValue(map, found, put(found.value, rest, moved, here)) : map;
  }
  const parent: MapNode = { ...spanOf(moved.value), home: map.home && [...map.home, key], type: "map", entries: [] };
  const added = rest.length === 0 ? { ...moved, key } : entry(key, put(parent, rest, moved, here));
  return { ...map, entries: [...without(map, found).entries, added] };
}

/** Maps are joined key by key, and no hook is ever dropped. In any other clash, `kept` wins. */
function join(kept: Tree, { key, keySpan, value }: MapEntry, place: ReadPosition): Tree {
  if (isNull(kept) || isNull(value)) return isNull(kept) ? value : kept;
  if (place.path.at(-1) === "hooks") {
    const items = [kept, value].flatMap((each) => (each.type === "list" ? each.items : [each]));
    return { ...kept, home: kept.type === "list" ? kept.home : undefined, type: "list", items };
  }
  if (kept.type === "map" && value.type === "map") {
    const entries = new Map(kept.entries.map((each) => [each.key, each]));
    for (const each of value.entries) {
      const own = entries.get(each.key);
      entries.set(each.key, own ? { ...own, value: join(own.value, each, inside(place, each.key)) } : each);
    }
    return { ...kept, entries: [...entries.values()] };
  }
  const message = `${quoted(key)} is ignored here, because ${quoted(formatPath(place.path))} is set too. Keep one.`;
  report(place, "warning", keySpan, message);
  return kept;
}

/** Moves what is at one dotted path to another, which is its canonical place. */
export function moveEntry(map: MapNode, from: string, to: string, place: ReadPosition): MapNode {
  const found = take(map, from.split("."));
  if (!found) return map;
  return isNull(found.taken.value) ? found.left : put(found.left, to.split("."), found.taken, place);
}

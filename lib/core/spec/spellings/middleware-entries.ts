import { without } from "@/lib/core/spec/reader/move-entry";
import { quoted } from "@/lib/core/spec/reader/nearest";
import { type ReadPosition, report } from "@/lib/core/spec/reader/place";
import { entry, findKey, isNull, listFor, mapFor, type Tree, textOf, treeOf } from "@/lib/core/spec/reader/tree";

const unsupported = ["custom", "circuit_breaker", "dedup", "semantic_cache", "auto_heal", "cross_context", "budget"];

/** Turns `- name`, `- name: {…}` and `- {name, config}` into one map, tagged by `name`. */
export function flattenMiddleware(written: Tree, place: ReadPosition): Tree {
  const list = written.type === "list" ? written : listFor(written, splitMap(written));
  const items = list.items.map(flatten).filter((item) => {
    const name = findKey(item, "name")?.value;
    if (!name || !unsupported.includes(textOf(name) ?? "")) return true;
    report(place, "warning", name, `Sluice doesn't have the middleware ${quoted(textOf(name))}, so it is left out.`);
    return false;
  });
  return { ...list, items };
}

function splitMap(written: Tree): Tree[] {
  if (written.type !== "map" || findKey(written, "name")) return [written];
  return written.entries.map((each) => mapFor({ start: each.keySpan.start, end: each.value.end }, [each]));
}

function flatten(item: Tree): Tree {
  if (item.type === "scalar") return mapFor(item, [entry("name", item)]);
  if (item.type === "list") return item;

  if (findKey(item, "name")) {
    const config = findKey(item, "config");
    if (!config || (config.value.type !== "map" && !isNull(config.value))) return item;
    const flat = without(item, config);
    return config.value.type === "map" ? { ...flat, entries: [...flat.entries, ...config.value.entries] } : flat;
  }

  const enabled = findKey(item, "enabled");
  const [named, ...others] = without(item, enabled).entries;
  if (!named || others.length > 0) return item;
  const { value } = named;
  if (value.type !== "map" && !isNull(value)) return item;
  const name = { ...entry("name", treeOf(named.key, named.keySpan)), isKey: true };
  const settings = value.type === "map" ? value.entries : [];
  return { ...item, home: item.home && value.at, entries: [name, ...(enabled ? [enabled] : []), ...settings] };
}

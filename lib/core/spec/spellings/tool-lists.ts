import { findModule } from "@/lib/core/catalog/modules";
import { splitToolId } from "@/lib/core/catalog/tool";
import { entry, findKey, listFor, type MapEntry, mapFor, type Tree, textOf, treeOf } from "@/lib/core/spec/reader/tree";

/** A module's canonical id. An unknown name is kept, except that `mcp.X` becomes `mcp_X`. */
function moduleIdOf(name: string): string {
  return findModule(name.trim().toLowerCase())?.id ?? name.trim().replace(/^mcp\./, "mcp_");
}

function actionOf(module: string, name: string): string {
  const wanted = name.trim().toLowerCase();
  const tool = findModule(module)?.tools.find(({ id, shortName = id, aliases = [] }) => {
    const spellings = [id, ...aliases].flatMap((each) => [each, splitToolId(each).action]);
    return [shortName, ...spellings].some((each) => each.toLowerCase() === wanted);
  });
  return tool ? splitToolId(tool.id).action : name;
}

/** Applies `rename` to one name, or to each name of a list. */
function renamed(tree: Tree, rename: (name: string) => string): Tree {
  if (tree.type === "list") return { ...tree, items: tree.items.map((item) => renamed(item, rename)) };
  if (tree.type === "map" || typeof tree.value !== "string") return tree;
  return { ...tree, value: rename(tree.value) };
}

/** Replaces each module's name by its canonical id. */
export function withModuleIds(tree: Tree): Tree {
  return renamed(tree, moduleIdOf);
}

/** Replaces each name of one of the module's tools by its canonical name. */
export function withActionsOf(module: string, tree: Tree): Tree {
  return renamed(tree, (name) => actionOf(module, name));
}

/** Turns `module`, `module.action` and `{module: [actions]}` into `{module, actions}`. */
export function spellOutToolList(written: Tree): Tree {
  const isEmpty = written.type === "map" && written.entries.length === 0;
  const list = written.type === "list" ? written : listFor(written, isEmpty ? [] : [written]);
  const groups = list.items.map(spellOut);
  // Modules that share one map have no list index of their own, so an edit has to rewrite the whole list.
  const home = groups.every((group) => group.length === 1) ? list.home : undefined;
  return { ...list, home, items: groups.flat() };
}

/**
 * Gives a `{module, actions}` entry its canonical names. It runs after variables are filled in and keys are respelled.
 */
export function withCanonicalNames(item: Tree): Tree {
  if (item.type !== "map") return item;
  const module = moduleIdOf(textOf(findKey(item, "module")?.value) ?? "");
  const respell = ({ key, value }: MapEntry) =>
    key === "module" ? withModuleIds(value) : key === "actions" ? withActionsOf(module, value) : value;
  return { ...item, entries: item.entries.map((each) => ({ ...each, value: respell(each) })) };
}

function spellOut(item: Tree): Tree[] {
  const name = textOf(item);
  if (name !== undefined) {
    const { module, action } = splitToolId(name.replace(/^mcp\./, "mcp_"));
    if (!module || name.includes("{{")) return [mapFor(item, [entry("module", item)])];
    const actions = entry("actions", treeOf(action === "*" ? [] : [action], item));
    return [mapFor(item, [entry("module", treeOf(module, item)), actions])];
  }

  const isSpelledOut = ["module", "actions", "tools", "reason"].some((key) => findKey(item, key));
  if (item.type !== "map" || item.entries.length === 0 || isSpelledOut) return [item];
  return item.entries.map(({ key, keySpan, value }) => {
    const origin = item.entries.length === 1 ? item : { start: keySpan.start, end: value.end };
    return mapFor(origin, [entry("module", treeOf(key, keySpan)), entry("actions", value)]);
  });
}

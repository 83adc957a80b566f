import { SluiceError } from "@/lib/core/errors";
import { freeName } from "@/lib/core/ids";
import { isObject, type Json, type JsonObject, jsonEquals, type Path, valueAt } from "@/lib/core/json";
import { appDialect } from "@/lib/core/spec/app-dialect";
import type { FileFormat } from "@/lib/core/spec/reader/read-tree";
import {
  childOf,
  childrenOf,
  entryOf,
  jsonOf,
  type MapNode,
  startsWith,
  subtreeAt,
  subtreesAlong,
  type Tree,
  textOf,
  writtenJsonOf,
} from "@/lib/core/spec/reader/tree";
import { isDeclaredField, restoreComments } from "./comments";
import { outlineOf, type PathOrText, pathOf } from "./outline";
import { rewrite, type SourceEdit, sourceOf } from "./rewrite";
import { afterInsertion, nothingAt, updated, withItem } from "./values";

export type Edit =
  /**
   * Creates missing parents and keeps comments. If a map replaces one of the same `type`, only changed keys are edited.
   */
  | { type: "set"; path: PathOrText; value: Json }
  /** Removing a list item, or an entry whose key the author chose, also removes the comments above it. */
  | { type: "remove"; path: PathOrText }
  /** `path` is the list, which is made if missing. With no `index`, the value goes last. */
  | { type: "insert"; path: PathOrText; index?: number; value: Json }
  /**
   * Moves the item at `path` to the list `to` (its own by default, named as before the move), where it ends up at
   * `index`.
   */
  | { type: "move"; path: PathOrText; to?: PathOrText; index?: number }
  /** The copy follows the item, and gets an `id` of its own if the item has one. */
  | { type: "duplicate"; path: PathOrText };

/**
 * Applies edits in order, by canonical path, however the file spells things. All other text stays as it is. The file
 * needn't be a valid app, but it must be YAML. Throws a `SluiceError` when an edit can't be made.
 */
export function applyEdits(text: string, edits: Edit[], dialect: FileFormat = appDialect): string {
  const read = (current: string) => outlineOf(sourceOf(current), dialect).tree;
  return edits.reduce((current, edit) => {
    const before = read(current);
    const edited = applyEdit(current, edit, dialect);
    const dependents = dialect.dependentsOf?.(pathOf(edit.path), before, () => read(edited)) ?? [];
    return dependents.reduce((result, each) => applyEdit(result, { type: "set", ...each }, dialect), edited);
  }, text);
}

function applyEdit(text: string, edit: Edit, dialect: FileFormat): string {
  const { tree } = outlineOf(sourceOf(text), dialect);
  const apply = (before: string, step: Step) =>
    "edit" in step ? applyEdit(before, step.edit, dialect) : rewrite(before, step);
  const edited = stepsOf(tree, edit, dialect).reduce(apply, text);
  return edit.type === "set" ? restoreComments(text, edited, pathOf(edit.path), dialect) : edited;
}

/** A change to the text, or a further edit, to be worked out once the steps before it are made. */
type Step = SourceEdit | { edit: Edit };

function stepsOf(root: Tree, edit: Edit, dialect: FileFormat): Step[] {
  const path = pathOf(edit.path);
  switch (edit.type) {
    case "set":
      return set(root, path, edit.value);
    case "remove":
      return remove(root, path, !isDeclaredField(dialect.schema, root, path));
    case "insert": {
      const place = gapAt(root, path, edit.index);
      if (place) return [{ type: "insert", path: place, value: edit.value }];
      return spellOut(root, path, (list) => withItem(list, edit.index ?? Number.POSITIVE_INFINITY, edit.value));
    }
    case "move":
      return move(root, path, edit.to === undefined ? path.slice(0, -1) : pathOf(edit.to), edit.index);
    case "duplicate":
      return duplicate(root, path);
  }
}

/** The path in the file of the value at a canonical path, or of where it would be added. */
function placeOf(root: Tree, path: Path): Path | undefined {
  const trail = subtreesAlong(root, path);
  const last = trail.at(-1) ?? root;
  if (trail.length <= path.length) return last.home && [...last.home, ...path.slice(trail.length - 1)];
  const [parent, step] = [trail.at(-2), String(path.at(-1))];
  if (last.at || parent?.type !== "map" || entryOf(parent, step)?.isKey) return last.at;
  return parent.home && [...parent.home, step];
}

/** The path in the file that an item gets when it is inserted at `index`. */
function gapAt(root: Tree, path: Path, index = Number.POSITIVE_INFINITY): Path | undefined {
  const list = subtreeAt(root, path);
  const place = list ? list.type === "list" && list.home : placeOf(root, path);
  if (!place) return undefined;
  const items = childrenOf(list);
  const last = items.at(-1)?.at;
  if (index < items.length) return items[Math.max(index, 0)]?.at;
  return last ? last.with(-1, Number(last.at(-1)) + 1) : [...place, 0];
}

/** The paths in the file of a value's parts that are written outside it, as a top-level `hooks:` is for `runtime`. */
function outsidePlacesOf(tree: Tree, within?: Path): Path[] {
  return childrenOf(tree).flatMap((child) => {
    const isOutside = child.at && !(within && startsWith(child.at, within));
    return [...outsidePlacesOf(child, isOutside ? child.at : within), ...(isOutside && child.at ? [child.at] : [])];
  });
}

function removals(paths: Path[], withComments = false): Step[] {
  return paths.toReversed().map((path) => ({ type: "remove", path, withComments }));
}

function set(root: Tree, path: Path, value: Json): Step[] {
  const old = subtreeAt(root, path);
  // An id or a setting that is only implied has to be written down when it is asked for.
  if (old?.at && jsonEquals(jsonOf(old), value)) return [];
  const renaming = old?.type === "map" && isObject(value) && renamingOf(old, value);
  if (renaming) return [renaming];
  if (old?.type === "map" && old.home && isObject(value) && isSameKind(old, value)) {
    const gone = old.entries.filter(({ key }) => !Object.hasOwn(value, key)).map(({ key }) => key);
    const differing = Object.entries(value).filter(([key, item]) => !jsonEquals(valueAt(jsonOf(old), [key]), item));
    return [
      ...differing.map(([key, value]): Step => ({ edit: { type: "set", path: [...path, key], value } })),
      ...gone.map((key): Step => ({ edit: { type: "remove", path: [...path, key] } })),
    ];
  }
  return placeOf(root, path) ? replace(root, path, value) : spellOut(root, path, () => value);
}

/** The change that gives one entry of a map another key, when that is all that `value` asks for. */
function renamingOf({ entries, home }: MapNode, value: JsonObject): SourceEdit | undefined {
  const keys = new Set(entries.map(({ key }) => key));
  const [added, ...alsoAdded] = Object.keys(value).filter((key) => !keys.has(key));
  const [gone, ...alsoGone] = entries.filter(({ key }) => !Object.hasOwn(value, key));
  const at = gone?.value.at;
  if (added === undefined || !at || alsoAdded.length + alsoGone.length > 0) return undefined;
  const isOwnEntry = home && jsonEquals(at.slice(0, -1), home) && typeof at.at(-1) === "string";
  const keepsValues = entries.every((each) =>
    jsonEquals(writtenJsonOf(each.value), value[each === gone ? added : each.key]),
  );
  return isOwnEntry && keepsValues ? { type: "rename", path: at, key: added } : undefined;
}

function isSameKind(old: Tree, value: Json): boolean {
  const nameIsKey = entryOf(old, "name")?.isKey;
  return ["type", ...(nameIsKey ? ["name"] : [])].every((tag) => textOf(childOf(old, tag)) === valueAt(value, [tag]));
}

function replace(root: Tree, path: Path, value: Json): Step[] {
  const old = subtreeAt(root, path);
  const place = placeOf(root, path) ?? path;
  return [{ type: "set", path: place, value }, ...removals(old ? outsidePlacesOf(old, place) : [])];
}

function remove(root: Tree, path: Path, withComments: boolean): Step[] {
  const old = subtreeAt(root, path);
  const parent = subtreeAt(root, path.slice(0, -1));
  if (!old && parent?.type === "list") throw nothingAt(path);
  const place = placeOf(root, path);
  if (!old) return place ? removals([place]) : [];
  return parent?.home && place
    ? removals([place, ...outsidePlacesOf(old, place)], withComments)
    : spellOut(root, path, () => undefined);
}

/** When a short form can't express an edit, the smallest value that contains it is rewritten in its long form. */
function spellOut(root: Tree, path: Path, change: (old: Json | undefined) => Json | undefined): Step[] {
  let depth = Math.min(subtreesAlong(root, path).length - 1, path.length);
  const isRemoval = depth === path.length && change(writtenJsonOf(subtreeAt(root, path) ?? root)) === undefined;
  if (isRemoval) depth--;
  while (depth > 0 && !placeOf(root, path.slice(0, depth))) depth--;
  const outer = path.slice(0, depth);
  const value = updated(writtenJsonOf(subtreeAt(root, outer) ?? root), path, change, depth);
  return replace(root, outer, value ?? null);
}

function itemAt(root: Tree, path: Path): { item: Tree; at: Path | undefined } {
  const list = subtreeAt(root, path.slice(0, -1));
  const item = subtreeAt(root, path);
  if (!item || list?.type !== "list") throw nothingAt(path);
  return { item, at: list.home && item.at };
}

function move(root: Tree, path: Path, to: Path, index = Number.POSITIVE_INFINITY): Step[] {
  const { item, at } = itemAt(root, path);
  if (startsWith(to, path)) throw new SluiceError("invalid", "An item can't move into itself. Choose another place.");
  const from = Number(path.at(-1));
  const isSameList = to.length === path.length - 1 && startsWith(path, to);
  const gap = Math.min(
    isSameList && index >= from ? index + 1 : Math.max(index, 0),
    childrenOf(subtreeAt(root, to)).length,
  );
  if (isSameList && gap === from + 1) return [];

  const place = gapAt(root, to, gap);
  if (at && place) return [{ type: "move", path: at, to: place }];
  return [
    { edit: { type: "insert", path: to, index: gap, value: writtenJsonOf(item) } },
    { edit: { type: "remove", path: afterInsertion(path, [...to, gap]) } },
  ];
}

function duplicate(root: Tree, path: Path): Step[] {
  const { item, at } = itemAt(root, path);
  const index = Number(path.at(-1)) + 1;
  const copy: Step = at
    ? { type: "copy", path: at, to: at.with(-1, Number(at.at(-1)) + 1) }
    : { edit: { type: "insert", path: path.slice(0, -1), index, value: writtenJsonOf(item) } };
  const id = childOf(item, "id");
  if (!id?.at) return [copy];

  const fresh = freeName(`${textOf(id)}_copy`, idsIn(root));
  return [copy, { edit: { type: "set", path: [...path.with(-1, index), "id"], value: fresh } }];
}

function idsIn(tree: Tree): (string | undefined)[] {
  return [textOf(childOf(tree, "id")), ...childrenOf(tree).flatMap(idsIn)];
}

import { isObject, type Json, type Path } from "@/lib/core/json";

/** Offsets into the text. */
export interface Span {
  start: number;
  end: number;
}

/** Where in the file a value was written. */
export interface SourceLocation extends Span {
  /**
   * This value's path as the file spells it. Unset if the value is implied, or isn't written in one place of its own.
   */
  at?: Path;
  /** The path, as the file spells it, of the collection to which new children of this value are added. */
  home?: Path;
  /** The alias that this value came from, if any. `start` and `end` are then those of the anchored text. */
  via?: Span;
}

export type Scalar = string | number | bigint | boolean | null;

export interface ScalarNode extends SourceLocation {
  type: "scalar";
  value: Scalar;
  /** How a number or a boolean was typed, so that `version: 1.10` can stay `1.10`. */
  source?: string;
  /** The text before its placeholders were filled in. */
  template?: string;
}

export interface ListNode extends SourceLocation {
  type: "list";
  items: Tree[];
}

export interface MapNode extends SourceLocation {
  type: "map";
  entries: MapEntry[];
}

export interface MapEntry {
  key: string;
  keySpan: Span;
  value: Tree;
  /** The file writes this value as a map's key, like the name `retry` in `- retry: {…}`. */
  isKey?: boolean;
}

/**
 * A parsed value with all that is inside it. Each part keeps its position in the text, even after it is moved or
 * respelled, so that a diagnostic or an edit can find it.
 */
export type Tree = ScalarNode | ListNode | MapNode;

export function spanOf({ start, end, via }: SourceLocation): SourceLocation {
  return { start, end, via };
}

/** Builds a tree for a value that isn't written in the file. It gets the position of `near`. */
export function treeOf(value: Json, near: SourceLocation): Tree {
  const span = spanOf(near);
  if (Array.isArray(value)) return { ...span, type: "list", items: value.map((item) => treeOf(item, near)) };
  if (!isObject(value)) return { ...span, type: "scalar", value };
  return { ...span, type: "map", entries: Object.entries(value).map(([key, item]) => entry(key, treeOf(item, near))) };
}

/** An entry whose key isn't in the file, and so takes the position of its value. */
export function entry(key: string, value: Tree): MapEntry {
  return { key, keySpan: { start: value.start, end: value.start }, value };
}

/** Builds a map to replace `written`, a value of another shape, at the same position. */
export function mapFor(written: SourceLocation, entries: MapEntry[]): MapNode {
  return { ...spanOf(written), at: written.at, type: "map", entries };
}

/** Builds a list to replace `written`, a value of another shape, at the same position. */
export function listFor(written: SourceLocation, items: Tree[]): ListNode {
  return { ...spanOf(written), at: written.at, type: "list", items };
}

export function entryOf(tree: Tree | undefined, key: string): MapEntry | undefined {
  return tree?.type === "map" ? tree.entries.find((candidate) => candidate.key === key) : undefined;
}

/** Finds an entry by its key in any letter case. `key` must be in lower case. */
export function findKey(tree: Tree | undefined, key: string): MapEntry | undefined {
  return tree?.type === "map" ? tree.entries.find((candidate) => candidate.key.toLowerCase() === key) : undefined;
}

export function childOf(tree: Tree | undefined, step: string | number): Tree | undefined {
  return tree?.type === "list" ? tree.items[Number(step)] : entryOf(tree, String(step))?.value;
}

export function childrenOf(tree: Tree | undefined): Tree[] {
  if (tree?.type === "map") return tree.entries.map(({ value }) => value);
  return tree?.type === "list" ? tree.items : [];
}

export function subtreeAt(root: Tree | undefined, path: Path): Tree | undefined {
  return path.reduce(childOf, root);
}

/** The root, then each value on the way along `path`, as far as there is one. */
export function subtreesAlong(root: Tree, path: Path): Tree[] {
  const trail = [root];
  for (const step of path) {
    const child = childOf(trail.at(-1), step);
    if (!child) break;
    trail.push(child);
  }
  return trail;
}

/** The value, if it is a string. */
export function textOf(tree: Tree | undefined): string | undefined {
  return tree?.type === "scalar" && typeof tree.value === "string" ? tree.value : undefined;
}

/** The original text of a number or a boolean whose parsed value prints differently, such as `3.10` or `007`. */
export function typedTextOf(tree: Tree): string | undefined {
  return tree.type === "scalar" && tree.source !== String(tree.value) ? tree.source : undefined;
}

export function isNull(tree: Tree): boolean {
  return tree.type === "scalar" && tree.value === null;
}

export function jsonOf(tree: Tree, read = (scalar: ScalarNode): Json => scalar.value): Json {
  if (tree.type === "scalar") return read(tree);
  if (tree.type === "list") return tree.items.map((item) => jsonOf(item, read));
  return Object.fromEntries(tree.entries.map(({ key, value }) => [key, jsonOf(value, read)]));
}

/** The value with its placeholders as they were typed. */
export function writtenJsonOf(tree: Tree): Json {
  return jsonOf(tree, (scalar) => scalar.template ?? scalar.value);
}

export function startsWith(path: Path, prefix: Path): boolean {
  return prefix.length <= path.length && prefix.every((step, index) => String(step) === String(path[index]));
}

/** Reads a list of names as a map with an empty entry for each. Any other value is returned as it is. */
export function namesAsMap(tree: Tree): Tree {
  if (tree.type !== "list" || tree.items.some((item) => textOf(item) === undefined)) return tree;
  const entries = tree.items.map((item) => ({ key: textOf(item) ?? "", keySpan: item, value: treeOf({}, item) }));
  return mapFor(tree, entries);
}

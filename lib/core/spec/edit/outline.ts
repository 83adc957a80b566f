import type { Path } from "@/lib/core/json";
import { appDialect } from "@/lib/core/spec/app-dialect";
import { parseSource, type Source } from "@/lib/core/spec/reader/parse-source";
import { type FileFormat, readTree } from "@/lib/core/spec/reader/read-tree";
import { rangesIn, type TextRange } from "@/lib/core/spec/reader/report";
import { entryOf, type Span, subtreesAlong, type Tree } from "@/lib/core/spec/reader/tree";
import { parsePath } from "@/lib/core/template/parse";
import { lineAt, lineStart } from "./lines";

/** Keys and indices in canonical spelling, or the same as text: `runtime.hooks.0.on` or `runtime.hooks[0].on`. */
export type PathOrText = Path | string;

interface Outline {
  dialect: FileFormat;
  tree: Tree;
  toRange: (span: Span) => TextRange;
}

const outlines = new WeakMap<Source, Outline>();

/** A parsed file's tree in canonical spelling, with a way to find each value's lines. It is cached. */
export function outlineOf(source: Source, dialect: FileFormat): Outline {
  const known = outlines.get(source);
  if (known?.dialect === dialect) return known;
  const outline = { dialect, tree: readTree(source, dialect).tree, toRange: rangesIn(source.text) };
  outlines.set(source, outline);
  return outline;
}

export function pathOf(address: PathOrText): Path {
  return Array.isArray(address)
    ? address
    : parsePath(address).map((step) => (/^\d+$/.test(step) ? Number(step) : step));
}

/** The span of a value together with its key. For a value that comes from an alias, it is the alias's span. */
function extentOf(value: Tree, keySpan: Span = value): Span {
  if (!value.via) return { start: Math.min(keySpan.start, value.start), end: Math.max(keySpan.end, value.end) };
  const isOwnKey = keySpan.start > value.end && keySpan.end < value.via.start;
  return isOwnKey ? { start: keySpan.start, end: value.via.end } : value.via;
}

/**
 * The range of the value at a canonical path or, if it is missing, of its nearest parent. Undefined for invalid YAML.
 */
export function rangeOf(text: string, address: PathOrText, dialect = appDialect): TextRange | undefined {
  const source = parseSource(text);
  if (source.type === "malformed") return undefined;
  const { tree, toRange } = outlineOf(source, dialect);
  const path = pathOf(address);
  const trail = subtreesAlong(tree, path);
  const keySpan = entryOf(trail.at(-2), String(path[trail.length - 2]))?.keySpan;
  return toRange(extentOf(trail.at(-1) ?? tree, keySpan));
}

/** The canonical path of the innermost value at an offset. Indentation and comments count as their line's content. */
export function pathAt(text: string, offset: number, dialect = appDialect): Path | undefined {
  const source = parseSource(text);
  if (source.type === "malformed") return undefined;
  const line = lineAt(text, offset);
  const start = lineStart(text, offset);
  const content = { start: start + line.search(/[^\s-]|$/), end: start + line.replace(/\s#.*/, "").trimEnd().length };
  const point = Math.max(content.start, Math.min(offset, content.end));

  let best = { path: [] as Path, length: Number.POSITIVE_INFINITY };
  // A legacy block can be written outside its canonical parent, so every branch has to be searched.
  function search(value: Tree, path: Path, keySpan?: Span) {
    const { start, end } = extentOf(value, keySpan);
    const isInside = start <= point && point <= end && start < end;
    if (isInside && end - start <= best.length) best = { path, length: end - start };
    if (value.via) return;
    if (value.type === "list") for (const [index, item] of value.items.entries()) search(item, [...path, index]);
    if (value.type === "map") for (const each of value.entries) search(each.value, [...path, each.key], each.keySpan);
  }
  search(outlineOf(source, dialect).tree, []);
  return best.path;
}

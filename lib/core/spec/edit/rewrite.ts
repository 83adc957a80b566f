import { isAlias, isCollection, isNode, visit } from "yaml";
import { SluiceError } from "@/lib/core/errors";
import { isObject, type Json, jsonEquals, type Path, valueAt } from "@/lib/core/json";
import { parseSource, type Source } from "@/lib/core/spec/reader/parse-source";
import { diagnosticsOf, formatPath } from "@/lib/core/spec/reader/report";
import { jsonOf } from "@/lib/core/spec/reader/tree";
import { detachAliases, spellOutMerge } from "./detach";
import { applySplices, columnOf, lineEnd, type Splice } from "./lines";
import { joinLines, printEntries, printInline, type Style, styleOf } from "./print";
import { descend, isEmpty, type Slot } from "./slots";
import { addSlot, linesOf, removeSlot, replaceKey, replaceValue } from "./splices";
import { isInLongList, unfoldAround } from "./unfold";
import { afterInsertion, updated, withItem } from "./values";

/** A change whose paths are spelled as in the file, not canonically. `to` is the path that the new item will have. */
export type SourceEdit =
  | { type: "set"; path: Path; value: Json }
  /** `withComments` also removes the comments directly above it. */
  | { type: "remove"; path: Path; withComments?: boolean }
  | { type: "rename"; path: Path; key: string }
  | { type: "insert"; path: Path; value: Json }
  | { type: "copy" | "move"; path: Path; to: Path };

/** Parses a file that is to be edited. Throws a `SluiceError` that names the line if it isn't valid YAML. */
export function sourceOf(text: string): Source {
  const source = parseSource(text);
  if (source.type === "parsed") return source;
  const diagnostics = diagnosticsOf(text, source.problems);
  const [{ line, message } = { line: 1, message: "" }] = diagnostics;
  throw new SluiceError("invalid", `Fix line ${line} first. ${message}`, diagnostics);
}

/**
 * Makes one change with the smallest splice that parses to exactly the intended value. With anchors or block scalars, a
 * splice can affect values outside its range, so each result is checked and a larger splice is tried if it is wrong.
 */
export function rewrite(text: string, change: SourceEdit): string {
  const source = sourceOf(text);
  const before = jsonOf(source.tree);
  const expected = outcomeOf(before, change);
  if (jsonEquals(before, expected)) return text;

  const style = styleOf(text, source.node);
  for (const { detach, quoteText } of attempts) {
    let current: Source | undefined = source;
    for (const path of detach ? affectedPaths(change) : []) current &&= parsed(detachAliases(current, style, path));
    const result = current && splice(current, { ...style, quoteText }, change);
    if (!result || !jsonEquals(jsonOf(result.tree), expected)) continue;
    const needsBlockStyle = "value" in change && isObject(change.value) && isInLongList(result, change.path);
    const inBlockStyle = needsBlockStyle ? unfolded(source, style, change.path) : source;
    return inBlockStyle === source ? result.text : rewrite(inBlockStyle.text, change);
  }
  const where = formatPath(change.path);
  throw new SluiceError("invalid", `${where} can't be changed from here without changing more. Edit it in the text.`);
}

const attempts = [
  { detach: false, quoteText: false },
  { detach: true, quoteText: false },
  { detach: true, quoteText: true },
];

function parsed(text: string): Source | undefined {
  const source = parseSource(text);
  return source.type === "parsed" ? source : undefined;
}

/** Converts the flow collections around `path` to block style, as long as the file's value stays the same. */
function unfolded(source: Source, style: Style, path: Path): Source {
  const outermost = unfoldAround(source, style, path);
  const result = outermost && parsed(applySplices(source.text, [outermost]));
  return result && jsonEquals(jsonOf(result.tree), jsonOf(source.tree)) ? unfolded(result, style, path) : source;
}

function affectedPaths(change: SourceEdit): Path[] {
  const gap = (path: Path) => path.with(-1, "between items");
  if (change.type === "rename") return [change.path.slice(0, -1)];
  if ("to" in change) return change.type === "move" ? [change.path, gap(change.to)] : [gap(change.to)];
  return [change.type === "insert" ? gap(change.path) : change.path];
}

function outcomeOf(root: Json, change: SourceEdit): Json {
  if (change.type === "set") return updated(root, change.path, () => change.value) ?? null;
  const found = valueAt(root, change.path);
  if (change.type === "remove")
    return found === undefined ? root : (updated(root, change.path, () => undefined) ?? null);
  if (change.type === "rename") {
    const without = outcomeOf(root, { type: "remove", path: change.path });
    return outcomeOf(without, { type: "set", path: change.path.with(-1, change.key), value: found ?? null });
  }
  const [to, item] = change.type === "insert" ? [change.path, change.value] : [change.to, found ?? null];
  const inserted = updated(root, to.slice(0, -1), (list) => withItem(list, Number(to.at(-1)), item)) ?? null;
  return change.type === "move"
    ? outcomeOf(inserted, { type: "remove", path: afterInsertion(change.path, to) })
    : inserted;
}

function splice(source: Source, style: Style, change: SourceEdit): Source | undefined {
  const whole = jsonOf(source.tree);
  const apply = (...splices: Splice[]) => parsed(applySplices(source.text, splices));
  if (change.type === "set") return apply(write(source, style, change.path, outcomeOf(whole, change)));
  if (change.type === "remove") {
    return apply(...remove(source, style, change.path, outcomeOf(whole, change), change.withComments));
  }
  if (change.type === "insert") return insert(source, style, change.path, change.value);

  const { trail } = descend(source.text, source.node, change.path);
  const slot = trail[change.path.length - 1];
  if (change.type === "rename") {
    return apply(
      slot
        ? replaceKey({ text: source.text, style }, slot, change.key)
        : write(source, style, change.path.slice(0, -1), outcomeOf(whole, change)),
    );
  }
  const keepsText = slot && !slot.inFlow && !style.quoteText && (change.type === "move" || !hasAnchor(slot));
  const lines = keepsText ? linesOf(source.text, slot) : undefined;
  const copied = insert(source, style, change.to, valueAt(whole, change.path) ?? null, lines);
  if (!copied || change.type === "copy") return copied;
  const path = afterInsertion(change.path, change.to);
  const splices = remove(copied, style, path, outcomeOf(jsonOf(copied.tree), { type: "remove", path }), keepsText);
  return parsed(applySplices(copied.text, splices));
}

/** The splice that writes the value at `path`. `expected` is the value that the whole file should have afterwards. */
function write({ text, node }: Source, style: Style, path: Path, expected: Json): Splice {
  const { trail, slots } = descend(text, node, path);
  const reached = path.slice(0, trail.length);
  const value = valueAt(expected, reached) ?? null;
  const step = path[trail.length];
  const child = step === undefined ? undefined : valueAt(value, [step]);

  if (step !== undefined && child !== undefined && slots?.length) {
    const addition = Array.isArray(value) ? { item: child } : { entries: { [step]: child } };
    return addSlot({ text, style }, slots, slots.length, addition);
  }
  const slot = trail.at(-1);
  if (slot) return replaceValue({ text, style }, slot, value);

  const isFlow = isCollection(node) && node.flow && node.items.length > 0;
  const printed = isFlow ? printInline(value, style) : printEntries(value, style).join(style.newline);
  const last = isFlow ? undefined : slots?.at(-1);
  if (node && !isEmpty(node)) return { start: node.range[0], end: last?.end ?? node.range[1], text: printed };
  const gap = /(^\uFEFF?|\n)$/.test(text) ? "" : style.newline;
  return { start: text.length, end: text.length, text: gap + printed + style.newline };
}

function remove(source: Source, style: Style, path: Path, expected: Json, withComments = false): Splice[] {
  const parent = path.slice(0, -1);
  const { trail, slots } = descend(source.text, source.node, parent);
  const file = { text: source.text, style };
  if (trail.length < parent.length || !slots || Object.keys(valueAt(expected, parent) ?? {}).length === 0) {
    return [write(source, style, parent, expected)];
  }

  const key = String(path.at(-1));
  const own = slots.find(({ step }) => step === key);
  const whole = jsonOf(source.tree);
  const isMerged = source.aliases.some(
    ({ at, anchor, merge }) =>
      merge && jsonEquals(at.map(String), parent.map(String)) && valueAt(whole, [...anchor, key]) !== undefined,
  );
  if (own && !isMerged) return [removeSlot(file, slots, own, withComments)];

  // A key that comes from a `<<` merge can be removed only by expanding the merge.
  const merge = spellOutMerge(file, slots, valueAt(own ? whole : expected, parent) ?? null);
  const spelledOut = merge && parsed(applySplices(source.text, [merge]));
  if (!spelledOut || !own) return merge ? [merge] : [];
  const text = applySplices(spelledOut.text, remove(spelledOut, style, path, expected));
  return [{ start: 0, end: source.text.length, text }];
}

/**
 * Inserts a list item. `lines` is its original text if it is copied or moved, so that its comments and style are kept.
 */
function insert(source: Source, style: Style, path: Path, item: Json, lines?: string[]): Source | undefined {
  const list = path.slice(0, -1);
  const { trail, slots } = descend(source.text, source.node, list);
  if (trail.length === list.length && slots?.[0]?.inList) {
    const added = addSlot({ text: source.text, style }, slots, Number(path.at(-1)), { item, lines });
    return parsed(applySplices(source.text, [added]));
  }

  const expected = outcomeOf(jsonOf(source.tree), { type: "insert", path, value: item });
  const made = parsed(applySplices(source.text, [write(source, style, list, expected)]));
  const slot = made && lines && descend(made.text, made.node, path).trail[path.length - 1];
  if (!slot || slot.inFlow) return made;
  const text = joinLines(lines, columnOf(made.text, slot.start), style);
  return parsed(applySplices(made.text, [{ start: slot.start, end: lineEnd(made.text, slot.end), text }]));
}

function hasAnchor({ node }: Slot): boolean {
  let found = false;
  visit(node, (_, child) => {
    found ||= isNode(child) && !isAlias(child) && child.anchor !== undefined;
  });
  return found;
}

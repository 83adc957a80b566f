import { isCollection, isSeq } from "yaml";
import type { Path } from "@/lib/core/json";
import type { Source } from "@/lib/core/spec/reader/parse-source";
import { columnOf, lineEnd, lineStart, type Splice } from "./lines";
import { joinLines, type Style } from "./print";
import { descend } from "./slots";

const longestLine = 80;

/** Whether the value at `path` is inside a `[…]` whose one line is too long to read. */
export function isInLongList({ text, node: root }: Source, path: Path): boolean {
  return descend(text, root, path.slice(0, -1)).trail.some(({ node, end }) => {
    const start = lineStart(text, end);
    return isSeq(node) && node.flow && node.range[0] >= start && end - start > longestLine;
  });
}

/**
 * Converts the outermost one-line `[…]` or `{…}` around `path` to block style, keeping the text of each item. Returns
 * undefined if there is none, or if it has an anchor or a tag.
 */
export function unfoldAround({ text, node: root }: Source, style: Style, path: Path): Splice | undefined {
  const { trail } = descend(text, root, path.slice(0, -1));
  const depth = trail.findIndex(({ node }) => isCollection(node) && node.flow);
  const slot = trail[depth];
  if (!slot?.node || slot.inFlow || slot.node.anchor || slot.node.tag) return undefined;
  const { slots } = descend(text, root, path.slice(0, depth + 1));
  if (!slots?.length || text.slice(slot.lead, slot.end).includes("\n")) return undefined;

  const isList = isSeq(slot.node);
  const parts = slots.map(({ start, end }) => (isList ? "- " : "") + text.slice(start, end));
  const [first, ...rest] = slot.inList ? [` ${parts[0]}`, ...parts.slice(1)] : ["", ...parts];
  const step = slot.inList ? "- ".length : isList && !style.indentLists ? 0 : style.indent;
  const end = lineEnd(text, slot.end);
  const lines = [first + text.slice(slot.end, end), ...rest];
  return { start: slot.lead, end, text: joinLines(lines, columnOf(text, slot.start) + step, style) };
}

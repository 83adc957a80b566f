import type { Path } from "@/lib/core/json";
import { entryOf, type Span, subtreesAlong, type Tree } from "./tree";

/** A part of a value to point at: its key, or some of its text. */
export type Focus = { key: true } | { text: string };

/** The text to underline for the value at `path`, or for the nearest written value that would hold it. */
export function spanAt(text: string, root: Tree, path: Path, focus?: Focus): Span {
  const trail = subtreesAlong(root, path);
  const tree = trail.at(-1) ?? root;
  const keySpan = entryOf(trail.at(-2), String(path[trail.length - 2]))?.keySpan;
  const hasKey = keySpan && keySpan.end > keySpan.start;
  const isEmpty = tree.start === tree.end;

  if (focus && "text" in focus) return spanOfText(text, tree, focus.text);
  if (hasKey && (tree.type !== "scalar" || isEmpty || focus)) return keySpan;
  return firstLineOf(text, tree);
}

/** The span of `part` within a value. If escapes or a variable hide it, the span of the value's first line. */
export function spanOfText(text: string, value: Span, part: string): Span {
  const offset = text.slice(value.start, value.end).indexOf(part);
  return offset < 0
    ? firstLineOf(text, value)
    : { start: value.start + offset, end: value.start + offset + part.length };
}

function firstLineOf(text: string, { start, end }: Span): Span {
  const length = text.slice(start, end).search(/[\r\n]/);
  return { start, end: length < 0 ? end : start + length };
}

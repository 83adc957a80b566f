import type { Path } from "@/lib/core/json";
import { type Draft, draftsAlong, entryOf, type Span } from "./draft";

/** A part of a value to point at: its key, or some of its text. */
export type Focus = { key: true } | { text: string };

/** Where to draw a squiggle for the value at `path`, or for the nearest written value that would hold it. */
export function spanAt(text: string, root: Draft, path: Path, focus?: Focus): Span {
  const trail = draftsAlong(root, path);
  const draft = trail.at(-1) ?? root;
  const keySpan = entryOf(trail.at(-2), String(path[trail.length - 2]))?.keySpan;
  const hasKey = keySpan && keySpan.end > keySpan.start;
  const isEmpty = draft.start === draft.end;

  if (focus && "text" in focus) return spanOfText(text, draft, focus.text);
  if (hasKey && (draft.type !== "scalar" || isEmpty || focus)) return keySpan;
  return firstLineOf(text, draft);
}

/** Where `part` is within a value. Escapes or a variable may hide it, and the value itself then stands for it. */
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

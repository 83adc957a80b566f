import type { TextChange } from "@/lib/core/text-change";

// Monaco holds one kind of line end and no byte order mark. The file may have any, and must keep them.

export function shownText(text: string): string {
  return text.replace(/^\uFEFF/, "").replace(/\r\n?/g, "\n");
}

/** Where an offset of the shown text is in the file. */
export function fileOffset(text: string, shownOffset: number): number {
  let offset = shownOffset + (text.startsWith("\uFEFF") ? 1 : 0);
  for (let at = text.indexOf("\r\n"); at >= 0 && at < offset; at = text.indexOf("\r\n", at + 2)) offset++;
  return offset;
}

/** Applies Monaco's changes to the file's text. A new line gets the line end of the line that it was typed on. */
export function withChanges(text: string, changes: readonly TextChange[]): string {
  const lastFirst = changes.toSorted((a, b) => b.rangeOffset - a.rangeOffset);
  return lastFirst.reduce((file, { rangeOffset, rangeLength, text: typed }) => {
    const start = fileOffset(text, rangeOffset);
    const end = fileOffset(text, rangeOffset + rangeLength);
    const lineEnd = (/\r?\n/.exec(text.slice(start)) ?? /\r?\n/.exec(text))?.[0] ?? "\n";
    return file.slice(0, start) + typed.replace(/\r\n?|\n/g, lineEnd) + file.slice(end);
  }, text);
}

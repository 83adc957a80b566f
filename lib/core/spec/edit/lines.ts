export function lineStart(text: string, offset: number): number {
  const start = offset === 0 ? 0 : text.lastIndexOf("\n", offset - 1) + 1;
  return start === 0 && offset > 0 && text.startsWith("\uFEFF") ? 1 : start;
}

/** The offset at which the line ends, before its LF or CRLF. */
export function lineEnd(text: string, offset: number): number {
  const end = text.indexOf("\n", offset);
  if (end < 0) return text.length;
  return end > offset && text[end - 1] === "\r" ? end - 1 : end;
}

/** The offset at which the next line starts, or the end of the text. */
export function nextLine(text: string, offset: number): number {
  return text.indexOf("\n", offset) + 1 || text.length;
}

export function lineAt(text: string, offset: number): string {
  return text.slice(lineStart(text, offset), lineEnd(text, offset));
}

export function columnOf(text: string, offset: number): number {
  return offset - lineStart(text, offset);
}

/** Whether only white space comes before `offset` on its line. */
export function startsLine(text: string, offset: number): boolean {
  return text.slice(lineStart(text, offset), offset).trim() === "";
}

export function followsBlankLine(text: string, offset: number): boolean {
  const start = lineStart(text, offset);
  return start > 1 && lineAt(text, start - 1).trim() === "";
}

/** The start of the comments that stand directly above `offset` and in its column, or `offset` when there are none. */
export function startWithComments(text: string, offset: number): number {
  const comment = `${" ".repeat(columnOf(text, offset))}#`;
  let start = offset;
  while (startsLine(text, start) && lineStart(text, start) > 1) {
    const above = lineStart(text, lineStart(text, start) - 1);
    if (!text.startsWith(comment, above)) break;
    start = above + comment.length - 1;
  }
  return start;
}

/** The end of the line at `offset`, or of the comments below it that are indented beyond `column`. */
export function endWithComments(text: string, offset: number, column: number): number {
  let end = lineEnd(text, offset);
  while (nextLine(text, end) < text.length) {
    const below = nextLine(text, end);
    const indent = /^ *(?=#)/.exec(lineAt(text, below))?.[0].length ?? 0;
    if (indent <= column) break;
    end = lineEnd(text, below);
  }
  return end;
}

/** A replacement of the text from `start` to `end`. */
export interface Splice {
  start: number;
  end: number;
  text: string;
}

/** Splices must not overlap. */
export function applySplices(text: string, splices: Splice[]): string {
  let result = "";
  let done = 0;
  for (const splice of splices.toSorted((a, b) => a.start - b.start || a.end - b.end)) {
    result += text.slice(done, splice.start) + splice.text;
    done = splice.end;
  }
  return result + text.slice(done);
}

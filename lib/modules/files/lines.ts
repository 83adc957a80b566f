import { SluiceError } from "@/lib/core/errors";
import { formatBytes, limits } from "@/lib/core/limits";
import { headOf } from "@/lib/core/text";

/** Each line with its own line ending, one at a time. */
export function* linesOf(text: string): Generator<string> {
  for (let start = 0; start < text.length; ) {
    const end = text.indexOf("\n", start) + 1 || text.length;
    yield text.slice(start, end);
    start = end;
  }
}

export function withoutEnding(line: string): string {
  return line.slice(0, line.endsWith("\r\n") ? -2 : line.endsWith("\n") ? -1 : undefined);
}

export function countLines(text: string): number {
  let count = 0;
  for (const _line of linesOf(text)) count++;
  return count;
}

const reservedBytes = 4096;

/**
 * Reads a range of a file's lines, numbered. A model gets as many whole lines as it can be shown, and reads on with
 * `offset`. A hook or a step can't, so it gets all that it asked for or an error.
 */
export function readLines(
  file: string,
  { offset, limit = Infinity }: { offset: number; limit?: number },
  byAuthor: boolean,
) {
  let remaining = byAuthor ? limits.resultBytes / 2 - reservedBytes : limits.resultBytesForModel - reservedBytes;
  const numbered: string[] = [];
  let text = "";
  let lines = 0;
  for (const line of linesOf(file.replace(/^\uFEFF/, ""))) {
    lines++;
    if (lines <= offset || numbered.length >= limit || remaining < 0) continue;
    const shown = `${lines}\t${withoutEnding(line)}`;
    const remainingBefore = remaining;
    remaining -= shown.length > remaining ? shown.length : Buffer.byteLength(JSON.stringify(shown));
    if (remaining >= 0) numbered.push(shown);
    else if (numbered.length === 0) numbered.push(`${headOf(shown, Math.floor(remainingBefore / 2))}…`);
    if (byAuthor) text += line;
  }
  if (byAuthor && remaining < 0) {
    const most = formatBytes(limits.resultBytes);
    throw new SluiceError("too_large", `These lines would pass the ${most} limit of a result. Use offset and limit.`);
  }
  const truncated = remaining < 0 || offset + numbered.length < lines;
  return { content: numbered.join("\n"), ...(byAuthor && { text }), lines, truncated };
}

import { setImmediate as yieldToEventLoop } from "node:timers/promises";
import { RE2JS } from "re2js";
import type { z } from "zod";
import type { grepInput, grepOutput } from "@/lib/core/catalog/file-fields";
import { messageOf, SluiceError } from "@/lib/core/errors";
import { limits } from "@/lib/core/limits";
import { excerpt } from "@/lib/core/text";
import { nameMatcher } from "./glob";
import { linesOf, withoutEnding } from "./lines";

type Params = z.output<typeof grepInput>;
type Result = z.output<typeof grepOutput>;

export interface Searchable {
  path: string;
  /** Its path from the folder being searched, which is what `glob` has to match. */
  name: string;
  /** Undefined for a file that isn't text. */
  read(): Promise<string | undefined>;
}

const shownLineBytes = 500;

export async function grep(
  files: AsyncIterable<Searchable> | Searchable[],
  params: Params,
  signal: AbortSignal,
): Promise<Result> {
  const pattern = patternOf(params);
  const isWanted = params.glob ? nameMatcher(params.glob) : () => true;
  const matches: Result["matches"] = [];
  let remaining = limits.resultBytes / 2;

  for await (const file of files) {
    signal.throwIfAborted();
    const text = isWanted(file.name) ? await file.read() : undefined;
    if (text === undefined) continue;
    for await (const match of matchesIn(text.replace(/^\uFEFF/, ""), pattern, params, signal)) {
      remaining -= Buffer.byteLength(JSON.stringify([file.path, match]));
      if (matches.length === params.max_results || remaining < 0)
        return { matches, count: matches.length, truncated: true };
      matches.push({ path: file.path, ...match });
    }
  }
  return { matches, count: matches.length, truncated: false };
}

function patternOf({ pattern, multiline, case_sensitive }: Params): RE2JS {
  try {
    return RE2JS.compile(
      pattern,
      (multiline ? RE2JS.MULTILINE | RE2JS.DOTALL : 0) | (case_sensitive ? 0 : RE2JS.CASE_INSENSITIVE),
    );
  } catch (error) {
    throw new SluiceError(
      "invalid",
      `Fix the pattern (${messageOf(error)}). It can have no look-around or back-references.`,
    );
  }
}

async function* matchesIn(
  text: string,
  pattern: RE2JS,
  params: Params,
  signal: AbortSignal,
): AsyncGenerator<Omit<Result["matches"][number], "path">> {
  const lines = [...linesOf(text)];
  const show = (from: number, to: number) =>
    lines.slice(Math.max(0, from), to).map((line) => excerpt(withoutEnding(line), shownLineBytes));
  const spans = params.multiline ? spansOfMatches(text, lines, pattern) : matchingLines(lines, pattern, signal);

  let count = 0;
  for await (const [first, last] of spans) {
    count++;
    if (params.output_mode === "files_with_matches") return yield {};
    if (params.output_mode === "count") continue;
    const { context } = params;
    const around = context > 0 && { before: show(first - context, first), after: show(last + 1, last + 1 + context) };
    yield { line: first + 1, text: show(first, Math.min(last + 1, first + 50)).join("\n"), ...around };
  }
  if (params.output_mode === "count" && count > 0) yield { count };
}

async function* matchingLines(lines: string[], pattern: RE2JS, signal: AbortSignal) {
  for (const [index, line] of lines.entries()) {
    if (index % 2000 === 1999) await yieldToEventLoop(undefined, { signal });
    if (pattern.test(withoutEnding(line))) yield [index, index] as const;
  }
}

function* spansOfMatches(text: string, lines: string[], pattern: RE2JS) {
  let line = 0;
  let lineEnd = lines[0]?.length ?? 0;
  function lineAt(offset: number): number {
    while (offset >= lineEnd && line < lines.length - 1) lineEnd += lines[++line]?.length ?? 0;
    return line;
  }
  const matcher = pattern.matcher(text);
  for (let from = 0; from < text.length && matcher.find(from); from = lineEnd) {
    yield [lineAt(matcher.start()), lineAt(matcher.end() - 1)] as const;
  }
}

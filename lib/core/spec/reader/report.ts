import type { Diagnostic } from "@/lib/core/errors";
import type { Path } from "@/lib/core/json";
import { limits } from "@/lib/core/limits";
import type { Span } from "./tree";

export type Severity = Diagnostic["severity"];

export interface Problem {
  severity: Severity;
  message: string;
  /** The path of the value that has the problem, in canonical spelling. */
  path: Path;
  span: Span;
}

/** Lines and columns count from 1. */
export interface TextRange extends Span {
  line: number;
  column: number;
  endLine: number;
  endColumn: number;
}

/** Returns a function that turns offsets of `text` into lines and columns. */
export function rangesIn(text: string): (span: Span) => TextRange {
  // Editors don't count a byte order mark as a column.
  const starts = [text.startsWith("\uFEFF") ? 1 : 0];
  for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) starts.push(at + 1);

  function position(offset: number) {
    let [low, high] = [0, starts.length - 1];
    while (low < high) {
      const middle = Math.ceil((low + high) / 2);
      if ((starts[middle] ?? 0) <= offset) low = middle;
      else high = middle - 1;
    }
    return { line: low + 1, column: Math.max(offset - (starts[low] ?? 0), 0) + 1 };
  }

  return ({ start, end }) => {
    const last = position(end);
    return { start, end, ...position(start), endLine: last.line, endColumn: last.column };
  };
}

export function formatPath(path: Path): string {
  return path.map((step, index) => (typeof step === "number" ? `[${step}]` : index ? `.${step}` : step)).join("");
}

export function hasError(problems: { severity: Severity }[]): boolean {
  return problems.some(({ severity }) => severity === "error");
}

/** Converts problems to diagnostics, in file order. One in an anchored value is reported once, not for each alias. */
export function diagnosticsOf(text: string, problems: Problem[]): Diagnostic[] {
  if (problems.length === 0) return [];
  const rangeOf = rangesIn(text);
  const distinct = new Map(problems.toReversed().map((each) => [`${each.span.start} ${each.message}`, each]));
  const errorsFirst = [...distinct.values()].reverse().sort((a, b) => a.severity.localeCompare(b.severity));
  const shown = errorsFirst.slice(0, limits.diagnostics).sort((a, b) => a.span.start - b.span.start);
  const [next] = errorsFirst.slice(limits.diagnostics);
  if (next) shown.push({ ...next, message: `${distinct.size - shown.length} more problems are not shown.` });

  return shown.map(({ severity, message, path, span }) => {
    const { line, column, endLine, endColumn } = rangeOf(span);
    return { severity, message, path: formatPath(path), line, column, endLine, endColumn };
  });
}

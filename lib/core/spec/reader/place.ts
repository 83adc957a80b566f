import type { Path } from "@/lib/core/json";
import type { Problem, Severity } from "./report";
import type { ScalarNode, Span, Tree } from "./tree";

/** One reading of one file. */
export interface Reading {
  root: Tree;
  problems: Problem[];
  /** Fills in the placeholders that are known when the file is read. */
  fill?: (scalar: ScalarNode, place: ReadPosition) => Tree;
  /** A placeholder that is an item of a list, and stands for a list, gives its items in its place. */
  splicesLists?: boolean;
  /** Keys that it would be unsafe to ignore, such as `hooks`. A misspelt or misplaced one is an error, not a warning. */
  strictKeys?: readonly string[];
  /** Paths whose absence an error about a misspelt key has already explained. */
  explained: Path[];
}

/** The current position in the file that is being read. */
export interface ReadPosition {
  reading: Reading;
  path: Path;
  unknownKeys: Severity | "ignored";
}

/** The place of a value that is nested in this one. */
export function inside(place: ReadPosition, ...steps: Path): ReadPosition {
  return { ...place, path: [...place.path, ...steps] };
}

/** Records a problem with the value at a place. */
export function report({ reading, path }: ReadPosition, severity: Severity, { start, end }: Span, message: string) {
  reading.problems.push({ severity, message, path, span: { start, end } });
}

import type { Path } from "@/lib/core/json";
import type { Problem, Severity } from "./report";
import type { ScalarNode, Span, Tree } from "./tree";

/** The state that is shared while one file is read. */
export interface Reading {
  root: Tree;
  problems: Problem[];
  /** Fills in the placeholders that are known when the file is read. */
  fill?: (scalar: ScalarNode, place: ReadPosition) => Tree;
  /** Whether a list item that is a placeholder for a list is replaced by that list's items. */
  splicesLists?: boolean;
  /** Keys that it would be unsafe to ignore, such as `hooks`. A misspelt or misplaced one is an error, not a warning. */
  strictKeys?: readonly string[];
  /** Paths that aren't reported as missing, because a misspelling of their key has already been reported. */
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

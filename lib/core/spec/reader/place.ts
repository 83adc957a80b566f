import type { Path } from "@/lib/core/json";
import type { Draft, ScalarDraft, Span } from "./draft";
import type { Problem, Severity } from "./report";

/** One reading of one file. */
export interface Reading {
  root: Draft;
  problems: Problem[];
  /** Fills in the placeholders that are known when the file is read. */
  fill?: (scalar: ScalarDraft, place: Place) => Draft;
  /** A placeholder that is an item of a list, and stands for a list, gives its items in its place. */
  splicesLists?: boolean;
  /** Keys that guard something. A misspelt or misplaced one is an error wherever it is. */
  vitalKeys?: readonly string[];
  /** Paths whose absence an error about a misspelt key has already explained. */
  explained: Path[];
}

/** The current position in the file that is being read. */
export interface Place {
  reading: Reading;
  path: Path;
  unknownKeys: Severity | "ignored";
}

export function inside(place: Place, ...steps: Path): Place {
  return { ...place, path: [...place.path, ...steps] };
}

export function report({ reading, path }: Place, severity: Severity, { start, end }: Span, message: string) {
  reading.problems.push({ severity, message, path, span: { start, end } });
}

import type { Diagnostic } from "@/lib/core/errors";
import { isObject, type Json, jsonEquals, type Path, valueAt } from "@/lib/core/json";
import type { Edit } from "@/lib/core/spec/edit/apply-edits";
import { pathOf } from "@/lib/core/spec/edit/outline";
import { updated, withItem } from "@/lib/core/spec/edit/values";
import { startsWith } from "@/lib/core/spec/reader/tree";

export interface FieldProblem extends Pick<Diagnostic, "severity" | "message"> {
  path: Path;
}

/** A change that one form control makes. A move stays within its list, and an insertion goes last. */
export type FieldChange =
  | { type: "set" | "insert"; path: Path; value: Json }
  | { type: "remove"; path: Path }
  | { type: "move"; path: Path; index: number };

/** A value that a form shows and the file doesn't have, because it would make the file invalid. */
export interface UnappliedValue {
  path: Path;
  /** Undefined for a field that was cleared. */
  value: Json | undefined;
  problems: FieldProblem[];
  /** The file's content at this place when the value was entered. If that changes, the value is discarded. */
  over: Json;
}

interface FormState {
  written: Json;
  unapplied: UnappliedValue[];
  /** The errors that the edits would bring into the file. */
  check(edits: Edit[]): FieldProblem[];
}

export function problemOf({ severity, message, path }: Diagnostic): FieldProblem {
  return { severity, message, path: pathOf(path) };
}

/** Drops each unapplied value whose place in the file has changed since the value was entered. */
export function withoutOutdated(written: Json, unapplied: UnappliedValue[]): UnappliedValue[] {
  return unapplied.filter(({ path, over }) => jsonEquals(over, surroundings(written, path)));
}

/** The value that the form shows: the file's value, with the unapplied values set in it. */
export function withUnapplied(written: Json, unapplied: UnappliedValue[]): Json {
  return unapplied.reduce((shown, { path, value }) => updated(shown, path, () => value) ?? null, written);
}

/**
 * Decides which edits a change makes to the file, and what stays unapplied. Other unapplied values are written too if
 * they are now valid, as a provider does once its model is named. `along` is written only together with the change.
 */
export function planChange(
  change: FieldChange,
  state: FormState,
  along: Edit[] = [],
): { edits: Edit[]; unapplied: UnappliedValue[] } {
  const { written, unapplied, check } = state;
  const shown = withUnapplied(written, unapplied);
  const affected = affectedPathOf(change, shown);
  const touched = unapplied.filter(({ path }) => startsWith(path, affected) || startsWith(affected, path));
  const others = unapplied.filter((each) => !touched.includes(each));
  const outer = touched.find(({ path }) => startsWith(affected, path));
  const isAppended = change.type === "insert" && touched.length === 0;
  const path = outer?.path ?? (isAppended ? [...affected, lengthAt(shown, affected)] : affected);
  const value = valueAt(changed(shown, change), path);
  const own = [...(touched.length > 0 ? editsFor(written, path, value) : [change]), ...along];

  const groups = others.length > 1 ? [others, ...others.map((each) => [each])] : others.map((each) => [each]);
  for (const group of groups) {
    const edits = [...group.flatMap((each) => editsFor(written, each.path, each.value)), ...own];
    if (check(edits).length === 0) return { edits, unapplied: others.filter((each) => !group.includes(each)) };
  }
  const problems = own.length > 0 ? check(own) : [];
  if (problems.length === 0) {
    const next = changed(written, value === undefined ? { type: "remove", path } : { type: "set", path, value });
    return { edits: own, unapplied: others.map((each) => ({ ...each, over: surroundings(next, each.path) })) };
  }
  const located = problems.map((problem) => (startsWith(problem.path, path) ? problem : { ...problem, path }));
  return { edits: [], unapplied: [...others, { path, value, problems: located, over: surroundings(written, path) }] };
}

/** The path that a change affects. Removing or moving an item shifts the others, so that affects the whole list. */
function affectedPathOf({ type, path }: FieldChange, shown: Json): Path {
  const parent = path.slice(0, -1);
  return type === "move" || (type === "remove" && Array.isArray(valueAt(shown, parent))) ? parent : path;
}

function lengthAt(root: Json, path: Path): number {
  const list = valueAt(root, path);
  return Array.isArray(list) ? list.length : 0;
}

function changed(root: Json, change: FieldChange): Json {
  const { path } = change;
  if (change.type === "move") {
    const without = changed(root, { type: "remove", path });
    const item = valueAt(root, path) ?? null;
    return updated(without, path.slice(0, -1), (list) => withItem(list, change.index, item)) ?? null;
  }
  const next = (old: Json | undefined) => {
    if (change.type === "remove") return undefined;
    return change.type === "set" ? change.value : withItem(old, Number.POSITIVE_INFINITY, change.value);
  };
  return updated(root, path, next) ?? null;
}

/** Lists are edited item by item where they can be, so that the comments between their items stay. */
function editsFor(written: Json, path: Path, value: Json | undefined): Edit[] {
  const old = valueAt(written, path);
  if (jsonEquals(old, value)) return [];
  if (value === undefined) return [{ type: "remove", path }];
  if (old === undefined && typeof path.at(-1) === "number") return [{ type: "insert", path: path.slice(0, -1), value }];
  if (!Array.isArray(old) || !Array.isArray(value) || value.length < old.length) return [{ type: "set", path, value }];
  return value.flatMap((item, index) => editsFor(written, [...path, index], item));
}

/** The value at a path, with enough of its parents to tell when the path has come to point at something else. */
function surroundings(root: Json, path: Path): Json {
  const marks = path.map((step, depth) => {
    const parent = valueAt(root, path.slice(0, depth));
    if (typeof step === "number") return step <= lengthAt(root, path.slice(0, depth));
    return isObject(parent) ? (parent.id ?? parent.type ?? null) : null;
  });
  return [...marks, valueAt(root, path) ?? null];
}

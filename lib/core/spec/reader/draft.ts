import { isObject, type Json, type Path } from "@/lib/core/json";

/** Offsets into the text. */
export interface Span {
  start: number;
  end: number;
}

export interface Origin extends Span {
  /** The path, as the file spells it, of this value. Missing when no place in the file holds just this. */
  at?: Path;
  /** The path, as the file spells it, of the collection that takes this one's new children. */
  home?: Path;
  /** The alias that brought the value here. The span is then that of the anchored text. */
  via?: Span;
}

export type Scalar = string | number | bigint | boolean | null;

export interface ScalarDraft extends Origin {
  type: "scalar";
  value: Scalar;
  /** How a number or a boolean was typed, so that `version: 1.10` can stay `1.10`. */
  source?: string;
  /** The text before its placeholders were filled in. */
  template?: string;
}

export interface ListDraft extends Origin {
  type: "list";
  items: Draft[];
}

export interface MapDraft extends Origin {
  type: "map";
  entries: Entry[];
}

export interface Entry {
  key: string;
  keySpan: Span;
  value: Draft;
  /** The file gives this value as the key of its siblings, as `- retry: {…}` gives the name `retry`. */
  isKey?: boolean;
}

/** A value on its way from the text to the schema. However it is moved or respelled, it knows where it was written. */
export type Draft = ScalarDraft | ListDraft | MapDraft;

export function spanOf({ start, end, via }: Origin): Origin {
  return { start, end, via };
}

/** A value that the file implies and doesn't spell out. */
export function draftOf(value: Json, near: Origin): Draft {
  const span = spanOf(near);
  if (Array.isArray(value)) return { ...span, type: "list", items: value.map((item) => draftOf(item, near)) };
  if (!isObject(value)) return { ...span, type: "scalar", value };
  return { ...span, type: "map", entries: Object.entries(value).map(([key, item]) => entry(key, draftOf(item, near))) };
}

export function entry(key: string, value: Draft): Entry {
  return { key, keySpan: { start: value.start, end: value.start }, value };
}

/** A map that stands for `written`, which has another shape. */
export function mapFor(written: Origin, entries: Entry[]): MapDraft {
  return { ...spanOf(written), at: written.at, type: "map", entries };
}

export function listFor(written: Origin, items: Draft[]): ListDraft {
  return { ...spanOf(written), at: written.at, type: "list", items };
}

export function entryOf(draft: Draft | undefined, key: string): Entry | undefined {
  return draft?.type === "map" ? draft.entries.find((candidate) => candidate.key === key) : undefined;
}

/** Finds a lower-case key in a map that isn't yet respelled. */
export function findKey(draft: Draft | undefined, key: string): Entry | undefined {
  return draft?.type === "map" ? draft.entries.find((candidate) => candidate.key.toLowerCase() === key) : undefined;
}

export function childOf(draft: Draft | undefined, step: string | number): Draft | undefined {
  return draft?.type === "list" ? draft.items[Number(step)] : entryOf(draft, String(step))?.value;
}

export function childrenOf(draft: Draft | undefined): Draft[] {
  if (draft?.type === "map") return draft.entries.map(({ value }) => value);
  return draft?.type === "list" ? draft.items : [];
}

export function draftAt(root: Draft | undefined, path: Path): Draft | undefined {
  return path.reduce(childOf, root);
}

/** The root, then each value on the way along `path`, as far as there is one. */
export function draftsAlong(root: Draft, path: Path): Draft[] {
  const trail = [root];
  for (const step of path) {
    const child = childOf(trail.at(-1), step);
    if (!child) break;
    trail.push(child);
  }
  return trail;
}

export function textOf(draft: Draft | undefined): string | undefined {
  return draft?.type === "scalar" && typeof draft.value === "string" ? draft.value : undefined;
}

/** The text of a number or a boolean that reads as something other than was typed, as `3.10` and `007` do. */
export function typedTextOf(draft: Draft): string | undefined {
  return draft.type === "scalar" && draft.source !== String(draft.value) ? draft.source : undefined;
}

export function isNull(draft: Draft): boolean {
  return draft.type === "scalar" && draft.value === null;
}

export function jsonOf(draft: Draft, read = (scalar: ScalarDraft): Json => scalar.value): Json {
  if (draft.type === "scalar") return read(draft);
  if (draft.type === "list") return draft.items.map((item) => jsonOf(item, read));
  return Object.fromEntries(draft.entries.map(({ key, value }) => [key, jsonOf(value, read)]));
}

/** The value with its placeholders as they were typed. */
export function writtenJsonOf(draft: Draft): Json {
  return jsonOf(draft, (scalar) => scalar.template ?? scalar.value);
}

export function startsWith(path: Path, prefix: Path): boolean {
  return prefix.length <= path.length && prefix.every((step, index) => String(step) === String(path[index]));
}

/** Reads a list of names as a map with an empty entry for each. Any other value is returned as it is. */
export function namesAsMap(draft: Draft): Draft {
  if (draft.type !== "list" || draft.items.some((item) => textOf(item) === undefined)) return draft;
  const entries = draft.items.map((item) => ({ key: textOf(item) ?? "", keySpan: item, value: draftOf({}, item) }));
  return mapFor(draft, entries);
}

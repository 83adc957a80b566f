import { without } from "@/lib/core/spec/reader/move-entry";
import { nearest } from "@/lib/core/spec/reader/nearest";
import {
  entry,
  findKey,
  isNull,
  type MapEntry,
  mapFor,
  spanOf,
  type Tree,
  textOf,
  treeOf,
} from "@/lib/core/spec/reader/tree";

/** Unwraps `transformation`, which holds either `set`, `defaults` and `remove`, or directly the parameters to set. */
export function unwrapParamsTransformation(action: Tree): Tree {
  const isOwn = ({ key, value }: MapEntry) =>
    value.type === "scalar" ? ["set", "defaults", "remove"].includes(key) : nearest(key, ["set", "defaults", "remove"]);
  return unwrap(action, (inner) => (inner.entries.some(isOwn) ? inner.entries : [entry("set", inner)]));
}

/** Inside `transformation`, `text`, `error` and `status` overwrite those parts of the result. */
export function unwrapResultTransformation(action: Tree): Tree {
  return unwrap(action, (inner) => {
    const overwrites = inner.entries.filter(({ key }) => ["text", "error", "status"].includes(key));
    if (overwrites.length === 0) return inner.entries;
    const rest = inner.entries.filter((each) => !overwrites.includes(each));
    return [...rest, entry("set", mapFor(spanOf(inner), overwrites.map(asResultField)))];
  });
}

function asResultField(written: MapEntry): MapEntry {
  if (written.key === "error") return written;
  if (written.key === "text") return { ...written, key: "data" };
  const success = /^(ok|success|completed)$/i.test(textOf(written.value) ?? "");
  return { ...written, key: "success", value: treeOf(success, written.value) };
}

function unwrap(action: Tree, entriesOf: (inner: Extract<Tree, { type: "map" }>) => MapEntry[]): Tree {
  const wrapper = findKey(action, "transformation");
  if (action.type !== "map" || !wrapper) return action;
  const flat = without(action, wrapper);
  if (wrapper.value.type !== "map") return isNull(wrapper.value) ? flat : action;
  if (wrapper.value.entries.length === 0) return flat;
  const entries = entriesOf(wrapper.value);
  // A field that the file only implies can't be edited by itself, so an edit rewrites the action.
  const home = entries.every(({ value }) => value.at) ? flat.home : undefined;
  return { ...flat, home, entries: [...flat.entries, ...entries] };
}

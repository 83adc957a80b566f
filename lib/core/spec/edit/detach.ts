import { isObject, type Json, type Path, valueAt } from "@/lib/core/json";
import type { Source } from "@/lib/core/spec/reader/parse-source";
import { jsonOf, startsWith } from "@/lib/core/spec/reader/tree";
import { applySplices, columnOf, type Splice } from "./lines";
import { joinLines, type Style } from "./print";
import { descend, type Slot } from "./slots";
import { addSlot, printAddition, removeSlot, replaceValue, type StyledText } from "./splices";

/**
 * Expands the YAML aliases that an edit at `path` would change through their anchors, and those inside `path`, which
 * may be about to move. The file's value stays the same.
 */
export function detachAliases(source: Source, style: Style, path: Path): string {
  const file = { text: source.text, style };
  const whole = jsonOf(source.tree);
  const splices = new Map<string, Splice>();

  for (const { at, anchor, merge } of source.aliases) {
    if (!startsWith(path, anchor) && !startsWith(anchor, path) && !startsWith(at, path)) continue;
    const { trail, slots = [] } = descend(source.text, source.node, at);
    const value = valueAt(whole, at) ?? null;
    const slot = trail.at(-1);
    if (trail.length < at.length) continue;
    if (!merge) {
      if (slot) splices.set(JSON.stringify(at), replaceValue(file, slot, value));
      continue;
    }

    // A map that merges the changed one needs no more than its own copy of the one key that changes.
    const key = startsWith(path, anchor) && !startsWith(at, path) ? path[anchor.length] : undefined;
    if (slots.some(({ step }) => step === String(key))) continue;
    const kept = key === undefined ? undefined : valueAt(value, [key]);
    const splice =
      key === undefined || kept === undefined
        ? spellOutMerge(file, slots, value)
        : addSlot(file, slots, slots.length, { entries: { [key]: kept } });
    if (splice) splices.set(JSON.stringify(at), splice);
  }
  return applySplices(source.text, [...splices.values()]);
}

/** Replaces a map's `<<` with the entries of `value` that the map doesn't have itself. */
export function spellOutMerge(file: StyledText, slots: Slot[], value: Json): Splice | undefined {
  const merge = slots.find(({ step }) => step === "<<");
  if (!merge || !isObject(value)) return undefined;
  const merged = Object.entries(value).filter(([key]) => !slots.some(({ step }) => step === key));
  if (merged.length === 0 && slots.length > 1) return removeSlot(file, slots, merge);

  const { style, text } = file;
  const lines = printAddition({ entries: Object.fromEntries(merged) }, style, merge.inFlow);
  return { start: merge.start, end: merge.end, text: joinLines(lines, columnOf(text, merge.start), style) };
}

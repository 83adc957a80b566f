import { type CST, isCollection, isMap, isScalar, type ParsedNode } from "yaml";
import type { Path } from "@/lib/core/json";

/** The text of one entry of a map, or one item of a list. */
export interface Slot {
  /** The key, or the index. */
  step: string;
  /** The offset of the key or the dash. */
  start: number;
  /** The offset just after the colon or the dash. */
  lead: number;
  /** The offset just after the value, before any comment. */
  end: number;
  node: ParsedNode | null;
  inFlow: boolean;
  inList: boolean;
}

export function isEmpty(node: ParsedNode | null): boolean {
  return !node || (isScalar(node) && node.range[0] === node.range[1]);
}

export function isBlockScalar(node: ParsedNode | null): boolean {
  return node?.srcToken?.type === "block-scalar";
}

/** The slots of a collection. There are none for a scalar, an alias, or a rare form that is better rewritten. */
function slotsOf(text: string, node: ParsedNode | null): Slot[] | undefined {
  const token = node?.srcToken;
  if (!isCollection(node) || !token || !("items" in token)) return undefined;
  const inFlow = token.type === "flow-collection";
  const written = (token.items as CST.CollectionItem[]).filter(
    ({ start, key, sep, value }) => key || sep || value || start.some(({ type }) => type === "seq-item-ind"),
  );
  if (written.length !== node.items.length) return undefined;

  const slots: Slot[] = [];
  for (const [index, item] of written.entries()) {
    const pair = isMap(node) ? node.items[index] : undefined;
    const child = (pair ? pair.value : node.items[index]) as ParsedNode | null;
    const first = item.start.find(({ type }) => ["seq-item-ind", "anchor", "tag"].includes(type));
    const start = (first ?? item.key ?? item.value)?.offset;
    const colon = item.sep?.find(({ type }) => type === "map-value-ind");
    const isPlain = pair ? colon && !item.start.some(({ type }) => type === "explicit-key-ind") : !item.sep;
    if (start === undefined || !isPlain) return undefined;

    const lead = colon ? colon.offset + 1 : inFlow ? start : start + 1;
    const step = isScalar(pair?.key) ? String(pair.key.source) : String(index);
    slots.push({ step, start, lead, end: endOf(text, child, lead), node: child, inFlow, inList: !pair });
  }
  return slots;
}

function endOf(text: string, node: ParsedNode | null, lead: number): number {
  if (!node || isEmpty(node)) return lead;
  if (isCollection(node) && !node.flow) {
    const last = slotsOf(text, node)?.at(-1);
    if (last) return last.end;
  }
  const [start, stop] = node.range;
  const written = text.slice(start, stop);
  // With `+`, the blank lines at the end are part of the value.
  const keepsBlankLines = isBlockScalar(node) && /^[|>]\d?\+/.test(written);
  return start + (keepsBlankLines ? written.replace(/\r?\n$/, "") : written.trimEnd()).length;
}

interface Descent {
  /** The slot of each step of the path, as far as the text has one. */
  trail: Slot[];
  /** The slots of the last value on the trail, where it has any. */
  slots: Slot[] | undefined;
}

/** Follows `path` down from `root`, and returns the slots of the text that it passes through. */
export function descend(text: string, root: ParsedNode | null, path: Path): Descent {
  const descent: Descent = { trail: [], slots: slotsOf(text, root) };
  for (const step of path) {
    const slot = descent.slots?.find((each) => each.step === String(step));
    if (!slot) break;
    descent.trail.push(slot);
    descent.slots = slotsOf(text, slot.node);
  }
  return descent;
}

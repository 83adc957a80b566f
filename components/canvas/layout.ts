import type { Box } from "@/lib/core/spec/pipeline-graph/layout";

export type { Box };

/** A node of the tree to lay out. `next` holds its children. */
export interface Branch<Item> {
  item: Item;
  width: number;
  height: number;
  /** The space below the node and its descendants, unless it is the last of its siblings. */
  gap: number;
  next: Branch<Item>[];
  /** Puts the children under the node, indented, which saves the width of a column. */
  isHeading?: boolean;
}

const columnGap = 40;
const headingGap = 18;

/** Stacks the branches vertically, each with its children stacked to its right and top-aligned. No edges cross. */
export function layOut<Item>(branches: Branch<Item>[]): { item: Item; box: Box }[] {
  const placed: { item: Item; box: Box }[] = [];

  function stack(siblings: Branch<Item>[], x: number, top: number): number {
    let [y, bottom] = [top, top];
    for (const { item, width, height, gap, next, isHeading } of siblings) {
      placed.push({ item, box: { x, y, width, height } });
      const end = isHeading
        ? stack(next, x + columnGap, y + height + headingGap)
        : stack(next, x + width + columnGap, y);
      bottom = Math.max(y + height, end);
      y = bottom + gap;
    }
    return bottom;
  }

  stack(branches, 0, 0);
  return placed;
}

export function boundsOf(boxes: Box[]): Box {
  const width = boxes.reduce((most, box) => Math.max(most, box.x + box.width), 0);
  const height = boxes.reduce((most, box) => Math.max(most, box.y + box.height), 0);
  return { x: 0, y: 0, width, height };
}

/**
 * The position in a stack that a box dropped at this height would get, and the line that marks it. Undefined if the box
 * is there already.
 */
export function gapAt(y: number, stack: Box[], dragged: Box | undefined) {
  const others = stack.filter((box) => box !== dragged);
  const index = others.filter((box) => box.y + box.height / 2 < y).length;
  const [next, last] = [others[index], others.at(-1)];
  if (!last || stack[index] === dragged) return undefined;
  return { index, line: { x: last.x, width: last.width, y: next ? next.y - 10 : last.y + last.height + 10 } };
}

export type Direction = "left" | "right" | "up" | "down";

/** The item that an arrow key moves to. Up and down stay in the column, left is the parent, right the first child. */
export function neighbourOf<Item extends { box: Box }>(items: Item[], { box: from }: Item, direction: Direction) {
  const column = items.filter(({ box }) => box.x === from.x);
  if (direction === "up") return column.findLast(({ box }) => box.y < from.y);
  if (direction === "down") return column.find(({ box }) => box.y > from.y);
  const next = items[items.findIndex(({ box }) => box === from) + 1];
  if (direction === "right") return next && next.box.x > from.x ? next : undefined;
  return items.findLast(({ box }) => box.x < from.x && box.y <= from.y);
}

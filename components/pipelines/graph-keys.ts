import type { CanvasNode } from "@/components/canvas/card";
import type { Direction } from "@/components/canvas/layout";

/**
 * Where an arrow key leads in a pipeline's graph. Up and down go through the nodes in the order of the file. Left and
 * right go to a branch beside the node, or else out of its group and into it.
 */
export function neighbourIn(nodes: CanvasNode[], nodeId: string, direction: Direction): string | undefined {
  const stops = nodes.filter(({ card }) => card.shape !== "pill");
  const at = stops.findIndex(({ id }) => id === nodeId);
  const node = stops[at];
  if (!node) return undefined;
  if (direction === "up" || direction === "down") return stops[at + (direction === "up" ? -1 : 1)]?.id;
  const groupOf = ({ movesWith }: CanvasNode) => movesWith?.at(-1);
  const middleOf = ({ box }: CanvasNode) => box.x + box.width / 2;
  const branches = groupOf(node) ? stops.filter((other) => groupOf(other) === groupOf(node)) : [];
  if (direction === "left") return branches.findLast((other) => middleOf(other) < middleOf(node))?.id ?? groupOf(node);
  const beside = branches.find((other) => middleOf(other) > middleOf(node));
  return (beside ?? stops.find((other) => groupOf(other) === nodeId))?.id;
}

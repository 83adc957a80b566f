import type { Box } from "./layout";

/** The space that the canvas's buttons need at its edges. With the minimap shown, `map` is the right margin. */
export const margin = { side: 16, top: 64, bottom: 64, map: 100 };
/** Below this, text is hard to read, so a wider graph is scrolled instead. */
const readableZoom = 0.8;
const phoneWidth = 430;

type Size = Pick<Box, "width" | "height">;

/** Whether to show the minimap: only for a graph that is too tall, and not if it would cover a graph that fits. */
export function showsMap(graph: Size, zoom: number, canvas: Size): boolean {
  const spare = Math.round(canvas.width - graph.width * zoom);
  const isInTheWay = spare >= 0 && spare < margin.side + margin.map;
  return graph.height * zoom > canvas.height - margin.top && canvas.width > phoneWidth && !isInTheWay;
}

/** The zoom and the left edge that show a graph's width, clear of the minimap. `middle` is its first node's centre. */
export function fitWidth(graph: Size, middle: number, canvas: Size): { x: number; zoom: number } {
  const zoomBeside = (right: number) =>
    Math.max(readableZoom, Math.min(1, (canvas.width - margin.side - right) / graph.width));
  const right = showsMap(graph, zoomBeside(margin.map), canvas) ? margin.map : margin.side;
  const zoom = zoomBeside(right);
  const spare = canvas.width - graph.width * zoom;
  if (Math.round(spare) >= margin.side + right) return { x: Math.min(spare / 2, spare - right), zoom };
  // A graph that is too wide starts with its first node as near to the middle as its edges allow.
  return { x: Math.max(spare - margin.side, Math.min(margin.side, canvas.width / 2 - middle * zoom)), zoom };
}

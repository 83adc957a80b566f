import { replaceEqualDeep } from "@tanstack/react-query";
import { type Edge, MarkerType, type XYPosition } from "@xyflow/react";
import { useMemo, useState } from "react";
import type { CanvasEdge, CanvasNode } from "./card";
import type { CardNode } from "./node-card";
import { handlesOf } from "./ports";

/** The node that is being dragged. */
export interface Dragged {
  id: string;
  position: XYPosition;
  /** The middle of its header, which decides where it is dropped. */
  head: XYPosition;
}

const strokes = { plain: "var(--wire)", off: "var(--line-strong)", reached: "var(--success)", failed: "var(--danger)" };

/** React Flow's nodes and edges. Each that hasn't changed is the same object as before, so it isn't drawn again. */
export function useElements(nodes: CanvasNode[], edges: CanvasEdge[], activeId?: string, dragged?: Dragged) {
  const atRest = useStable(useMemo(() => nodes.map(flowNode), [nodes]));
  const flowNodes = useMemo(() => {
    const start = nodes.find(({ id }) => id === dragged?.id)?.box;
    return atRest.map((node, index) => {
      const isDragged = dragged && start && (node.id === dragged.id || nodes[index]?.movesWith?.includes(dragged.id));
      if (!isDragged) return node.id === activeId ? { ...node, selected: true } : node;
      const { x, y } = node.position;
      const position = { x: x + dragged.position.x - start.x, y: y + dragged.position.y - start.y };
      return { ...node, position, dragging: true, zIndex: 10 };
    });
  }, [atRest, nodes, activeId, dragged]);
  const flowEdges = useMemo(
    () => edges.map((edge) => (edge.isData ? dataEdge(edge, activeId) : flowEdge(edge))),
    [edges, activeId],
  );
  return { nodes: flowNodes, edges: useStable(flowEdges) };
}

function useStable<Element extends { id: string }>(elements: Element[]): Element[] {
  const [known] = useState(() => new Map<string, Element>());
  return useMemo(() => {
    const kept = elements.map((element) => replaceEqualDeep(known.get(element.id), element));
    known.clear();
    for (const element of kept) known.set(element.id, element);
    return kept;
  }, [elements, known]);
}

function flowNode({ id, card, box: { x, y, ...size } }: CanvasNode): CardNode {
  const handles = handlesOf(card, size);
  const draggable = Boolean(card.isMovable);
  // Only a frame's heading gets pointer events, so that the canvas can be panned from inside a frame.
  const style = card.shape === "frame" ? ({ pointerEvents: "none" } as const) : undefined;
  return { id, style, type: "card", data: card, position: { x, y }, ...size, measured: size, handles, draggable };
}

function flowEdge({ from, to, look, route }: CanvasEdge): Edge {
  const stroke = strokes[look ?? "plain"];
  const isPathTaken = look === "reached" || look === "failed";
  return {
    id: `${from.nodeId} ${from.name} ${to.nodeId} ${to.name} ${route?.label?.text ?? ""}`,
    type: route ? "routed" : "smoothstep",
    data: route,
    source: from.nodeId,
    sourceHandle: from.name,
    target: to.nodeId,
    targetHandle: to.name,
    pathOptions: { borderRadius: 10, offset: 4 },
    interactionWidth: 0,
    domAttributes: { "aria-hidden": true },
    // The edges from an event to its hooks overlap, so the highlighted one is drawn on top.
    zIndex: isPathTaken ? 0 : -1,
    style: { stroke, strokeWidth: isPathTaken ? 2 : 1.5, strokeDasharray: look === "off" ? "4 4" : "none" },
    ...((route ? route.hasArrow : to.name === "above") && { markerEnd: { type: MarkerType.Arrow, color: stroke } }),
  } as Edge;
}

/** An edge for the flow of data. Only the active node's are highlighted, since a long pipeline has many. */
function dataEdge(edge: CanvasEdge, activeId?: string): Edge {
  const isActive = edge.from.nodeId === activeId || edge.to.nodeId === activeId;
  const stroke = isActive ? "var(--accent)" : strokes.plain;
  return {
    ...flowEdge(edge),
    className: "data-edge",
    zIndex: isActive ? -1 : -2,
    style: { stroke, strokeWidth: 1.5, strokeDasharray: isActive ? "none" : "3 4" },
    markerEnd: { type: MarkerType.Arrow, color: stroke },
  } as Edge;
}

import { useReactFlow, useViewportStore, type Viewport } from "@xyflow/react";
import { useEffect, useEffectEvent, useRef, useState } from "react";
import type { CanvasNode } from "./card";
import { fitWidth, margin, showsMap } from "./fit";
import type { Box } from "./layout";

/** Starts at the top with the graph's width in view, and keeps `active` in sight. Returns false until the first fit. */
export function useViewportFit(bounds: Box, first?: CanvasNode, active?: CanvasNode, highlighted?: CanvasNode) {
  const { getViewport, setViewport } = useReactFlow();
  const width = useViewportStore((state) => state.width);
  const height = useViewportStore((state) => state.height);
  const [isFitted, setFitted] = useState(false);
  const fitted = useRef<{ key: string; zoom: number }>(undefined);

  const frame = useEffectEvent(() => {
    if (!width || !height) return;
    const { x, zoom } = fitWidth(bounds, first ? first.box.x + first.box.width / 2 : 0, { width, height });
    const key = `${width} ${bounds.width} ${showsMap(bounds, zoom, { width, height })}`;
    const now = getViewport();
    let view = now;
    const hasOwnZoom = fitted.current && Math.abs(fitted.current.zoom - now.zoom) > 0.001;
    if (fitted.current?.key !== key && !hasOwnZoom) {
      const y = fitted.current ? margin.top + ((now.y - margin.top) * zoom) / now.zoom : margin.top;
      view = { x, y, zoom };
      fitted.current = { key, zoom };
    }
    view = showing(view, active?.box ?? bounds, width, height, Boolean(active));
    if (view.x !== now.x || view.y !== now.y || view.zoom !== now.zoom) void setViewport(view);
    setFitted(true);
  });

  useEffect(() => frame(), [width, height, bounds.width, bounds.height, active?.id, active?.box.y]);

  // A newly highlighted path is brought to the top, unless the user is working on a node.
  const follow = useEffectEvent(() => {
    const view = getViewport();
    if (highlighted && !active) void setViewport({ ...view, y: margin.top - highlighted.box.y * view.zoom });
  });
  useEffect(() => follow(), [highlighted?.id]);

  return isFitted;
}

/** The viewport after the smallest pan that shows the box: all of it if `whole`, and otherwise any part of it. */
function showing(view: Viewport, box: Box, width: number, height: number, whole: boolean): Viewport {
  const { zoom } = view;
  const pan = (offset: number, start: number, size: number, low: number, high: number) => {
    const [near, far] = [start * zoom, (start + size) * zoom];
    if (whole) return Math.max(low - near, Math.min(offset, high - far));
    return offset + far < low || offset + near > high ? Math.min(low - near, high - far) : offset;
  };
  return {
    x: pan(view.x, box.x, box.width, margin.side, width - margin.side),
    y: pan(view.y, box.y, box.height, margin.top, height - margin.bottom),
    zoom,
  };
}

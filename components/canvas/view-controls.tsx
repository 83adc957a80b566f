import { MiniMap, Panel, useReactFlow, useViewportStore } from "@xyflow/react";
import { Maximize, Minus, Plus } from "lucide-react";
import type { ReactNode } from "react";
import { Button, IconButton } from "@/components/ui/button";
import { tones } from "@/components/ui/tones";
import { margin, showsMap } from "./fit";
import type { Box } from "./layout";
import type { CardNode } from "./node-card";

export const fitOptions = { maxZoom: 1, padding: { x: margin.side, top: margin.top, bottom: margin.bottom } };

export function ZoomControls({ children }: { children?: ReactNode }) {
  const { zoomIn, zoomOut, zoomTo, fitView } = useReactFlow();
  const percent = useViewportStore(({ transform }) => Math.round(transform[2] * 100));
  return (
    <Panel position="bottom-left" className="card flex items-center p-0.5 shadow-xs">
      <IconButton icon={Minus} label="Zoom out" data-repeatable onClick={() => zoomOut()} />
      <Button variant="ghost" size="sm" title="Actual size" className="w-11 tabular-nums" onClick={() => zoomTo(1)}>
        {percent}%
      </Button>
      <IconButton icon={Plus} label="Zoom in" data-repeatable onClick={() => zoomIn()} />
      <IconButton icon={Maximize} label="Fit to view" onClick={() => fitView(fitOptions)} />
      {children}
    </Panel>
  );
}

const colourOf = ({ data }: CardNode) =>
  `${data.shape === "frame" ? "opacity-15" : "opacity-70"} ${data.look === "off" ? "text-line-strong" : tones[data.kind].text}`;

export function CanvasMap({ bounds }: { bounds: Box }) {
  const { setCenter, getZoom } = useReactFlow();
  const isShown = useViewportStore((canvas) => showsMap(bounds, canvas.transform[2], canvas));
  if (!isShown) return null;
  return (
    <MiniMap<CardNode>
      pannable
      ariaLabel="Minimap"
      width={72}
      height={132}
      offsetScale={3}
      nodeColor="currentColor"
      nodeClassName={colourOf}
      bgColor="var(--raised)"
      maskColor="color-mix(in srgb, var(--hover) 65%, transparent)"
      maskStrokeColor="var(--accent)"
      onClick={(_, { x, y }) => setCenter(x, y, { zoom: getZoom() })}
      className="card overflow-hidden shadow-xs"
    />
  );
}

import { Handle, type NodeHandle, Position } from "@xyflow/react";
import { Plus } from "lucide-react";
import { cn } from "@/components/ui/cn";
import { useCanvas } from "./canvas-context";
import { type Card, cardMetrics, heightOf, type PortName } from "./card";
import type { Box } from "./layout";

const sides = {
  in: Position.Left,
  out: Position.Right,
  above: Position.Top,
  below: Position.Bottom,
  stem: Position.Bottom,
  trunk: Position.Bottom,
  feed: Position.Right,
  inside: Position.Bottom,
};
const portNames = Object.keys(sides) as PortName[];

/** Where a card's ports are. Side ports are level with its head, so that a row's edges are straight. */
export function handlesOf(card: Card, { width, height }: Pick<Box, "width" | "height">) {
  const { ports } = card;
  const level = cardMetrics.head / 2;
  const centres = {
    in: [0, level],
    out: [width, level],
    above: [width / 2, 0],
    below: [width / 2, height],
    stem: [21, height + 2],
    trunk: [-19, level - 12],
    feed: [width, level - 16],
    inside: [width / 2, heightOf(card, width)],
  } as const;
  return portNames
    .filter((name) => ports[name] !== undefined)
    .map((name) => {
      const type = ["in", "above", "feed"].includes(name) ? "target" : "source";
      const size = ports[name] === null ? 1 : type === "target" ? 10 : 16;
      const [x, y] = centres[name];
      const place = { x: x - size / 2, y: y - size / 2, width: size, height: size };
      return { id: name, type, position: sides[name], ...place } satisfies NodeHandle;
    });
}

export function Ports({ nodeId, card, ...size }: { nodeId: string; card: Card; width: number; height: number }) {
  const { openPort } = useCanvas();
  return handlesOf(card, size).map(({ id: name, type, position, x, y, width, height }) => {
    const label = card.ports[name];
    return (
      <Handle
        key={name}
        id={name}
        type={type}
        position={position}
        isConnectableStart={Boolean(label)}
        title={label ?? undefined}
        style={{ left: x, top: y, width, height }}
        onClick={(event) => {
          if (!label) return;
          event.stopPropagation();
          openPort({ nodeId, name }, { x: event.clientX, y: event.clientY });
        }}
        className={cn(
          "in-data-fixed:invisible",
          name === "below" && "opacity-0 hover:opacity-100 group-hover:opacity-100 group-data-active:opacity-100",
        )}
      >
        {label && (
          <span className="grid size-full place-items-center rounded-full border border-muted/50 bg-raised text-muted transition-colors after:absolute after:-inset-1.5 hover:border-accent hover:bg-accent hover:text-on-accent">
            {type === "source" && <Plus className="size-2.5! stroke-[2.5]!" />}
          </span>
        )}
      </Handle>
    );
  });
}

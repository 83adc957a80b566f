import { BaseEdge, type Edge, type EdgeProps } from "@xyflow/react";
import type { Route } from "./card";

const cornerRadius = 8;

/** A line along the points that the layout chose, with rounded corners. */
export function RoutedEdge({ data: route, style, markerEnd }: EdgeProps<Edge<Route>>) {
  if (!route) return null;
  const { points, label } = route;
  return (
    <>
      <BaseEdge path={pathThrough(points)} style={style} markerEnd={markerEnd} interactionWidth={0} />
      {label && (
        <text x={label.x} y={label.y} className="fill-muted text-[10px]">
          {label.text}
        </text>
      )}
    </>
  );
}

function pathThrough(points: Route["points"]): string {
  const commands = points.map(([x, y], index) => {
    const [before, after] = [points[index - 1], points[index + 1]];
    if (!before || !after) return `${before ? "L" : "M"}${x},${y}`;
    const towards = ([toX, toY]: [number, number]) => {
      const reach = Math.min(cornerRadius, Math.hypot(toX - x, toY - y) / 2);
      return `${x + Math.sign(toX - x) * reach},${y + Math.sign(toY - y) * reach}`;
    };
    return `L${towards(before)} Q${x},${y} ${towards(after)}`;
  });
  return commands.join(" ");
}

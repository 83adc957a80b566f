import type { XYPosition } from "@xyflow/react";
import { requiredContext } from "@/components/ui/required-context";
import type { Port } from "./card";

/** The canvas's functions that cards call. The object never changes, so it never causes a card to render again. */
export interface CanvasControls {
  domIdOf(nodeId: string): string;
  accepts(from: Port, nodeId: string): boolean;
  openPort(port: Port, at: XYPosition): void;
  openMenu(nodeId: string, at: XYPosition): void;
}

export const [CanvasContext, useCanvas] = requiredContext<CanvasControls>("Canvas");

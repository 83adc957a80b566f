import type { Port } from "./card";
import type { Command, PaletteAction, Question } from "./commands";
import type { Box, Direction } from "./layout";

/** What dropping here would do, or why it would do nothing. */
export type Drop = { type: "allowed"; run: PaletteAction } | { type: "refused"; reason: string };

/** What a canvas calls for each click, drag and key. A read-only canvas needs only `activate`. */
export interface GestureHandlers {
  activate(nodeId: string | null): void;
  /** The palette's first page. */
  add?(): Question;
  commandsOf?(nodeId: string): Command[];
  /** A port was clicked, or a drag from it ended over empty space. */
  openPort?(port: Port): ReturnType<PaletteAction>;
  /** A drag from a port ended on a node. Returns undefined if the two can't be connected. */
  connect?(from: Port, nodeId: string): Drop | undefined;
  /** Where a node would go if it were dropped with the middle of its header here. `line` marks the place. */
  dropAt?(nodeId: string, y: number, x: number): (Drop & { line: Omit<Box, "height"> & Partial<Box> }) | undefined;
  /** Where an arrow key leads, for a graph that isn't laid out in columns. */
  neighbourOf?(nodeId: string, direction: Direction): string | undefined;
}

import type { LucideIcon } from "lucide-react";
import type { NodeKind } from "@/components/ui/node-kind";
import type { Progress } from "@/components/ui/progress-bar";
import type { Status } from "@/components/ui/status-badge";
import type { Tone } from "@/components/ui/tones";
import type { Box } from "./layout";

export interface CardBadge {
  label: string;
  tone?: Tone;
  /** A longer explanation, shown on hover. */
  hint?: string;
}

export interface CardNote {
  tone: "neutral" | "success" | "warning" | "danger";
  text: string;
}

/**
 * A point on a card where edges attach. `in` is on the left, `out` on the right, `above` on top and `below` underneath.
 * `stem` starts the edges to an indented list, and `trunk` continues a list's edge past the card. `feed`, above `out`,
 * ends a data edge. `inside` is under the heading of a frame.
 */
export type PortName = "in" | "out" | "above" | "below" | "stem" | "trunk" | "feed" | "inside";

export interface Port {
  nodeId: string;
  name: PortName;
}

/** All that a node shows. It is plain data, so that a node whose card is unchanged isn't drawn again. */
export type Card = {
  kind: NodeKind;
  /** Replaces the default icon for `kind`. */
  icon?: LucideIcon;
  title: string;
  /** Shows the title in a monospaced font. */
  isCode?: boolean;
  summary: string;
  /** Its place in a sequence, from 1. */
  ordinal?: number;
  /** Its status in a run, and how long it took. */
  outcome?: { status: Status; took?: string };
  badges: CardBadge[];
  /** Measurements, such as how often it ran. They have a row of their own. */
  stats?: CardBadge[];
  notes: CardNote[];
  look?: "off" | "reached" | "failed" | "warned" | "busy";
  /** A port with a label can be clicked and dragged from; one with null only ends an edge. */
  ports: Partial<Record<PortName, string | null>>;
  isMovable?: boolean;
  /** A `frame` has the card as its heading, and other nodes inside it. A `pill` shows only its title. */
  shape?: "frame" | "pill";
  /** What a frame with no nodes inside it says. */
  emptyText?: string;
  /** How many of its items have each status. */
  progress?: Progress;
};

export interface CanvasNode {
  id: string;
  card: Card;
  box: Box;
  /** The ids of the nodes whose dragging also moves this one, such as the groups that contain it. */
  movesWith?: string[];
}

export type Route = {
  /** Its ends and corners. */
  points: [x: number, y: number][];
  hasArrow: boolean;
  label?: { text: string; x: number; y: number };
};

export interface CanvasEdge {
  from: Port;
  to: Port;
  look?: "off" | "reached" | "failed";
  /** The edge's exact path, if the layout has computed one. */
  route?: Route;
  /** True for an edge that shows where a step's output is used. It is highlighted while one of its nodes is active. */
  isData?: boolean;
}

/** Sizes in pixels. Card heights are computed from these, so that cards out of view needn't be rendered. */
export const cardMetrics = { head: 54, line: 16, row: 24, notePadding: 9, character: 5.7, padding: 20 };

/** Estimates how many lines a text takes in a card of this width, up to `most`. */
export function lineCountOf(text: string, width: number, most: number): number {
  return Math.min(most, Math.ceil((text.length * cardMetrics.character) / (width - cardMetrics.padding)) || 1);
}

export function summaryLineCountOf(card: Card, width: number): number {
  return lineCountOf(card.summary, width, 2);
}

export function noteHeightOf({ text }: CardNote, width: number): number {
  return cardMetrics.notePadding + cardMetrics.line * lineCountOf(text, width - 24, 3);
}

export function heightOf(card: Card, width: number): number {
  const { head, line, row } = cardMetrics;
  const rows = [card.badges.length, card.stats?.length, card.progress].filter(Boolean).length;
  const notes = card.notes.reduce((sum, note) => sum + noteHeightOf(note, width), 0);
  return head + line * (summaryLineCountOf(card, width) - 1) + row * rows + notes;
}

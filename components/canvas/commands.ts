import type { XYPosition } from "@xyflow/react";
import type { LucideIcon } from "lucide-react";
import type { NodeKind } from "@/components/ui/node-kind";

/** One page of the palette. */
export interface Question {
  title: string;
  groups: { heading: string; choices: Choice[] }[];
  /** Builds an extra group from the search text. The search never filters this group out. */
  forTyped?(text: string): Question["groups"][number];
}

/** What picking a choice or a command runs. It makes a change, or returns the palette's next page. */
// biome-ignore lint/suspicious/noConfusingVoidType: so that any function that returns nothing will do.
export type PaletteAction = () => Question | void;

/** A `PaletteAction` that receives the picked value. */
export type OnPick<Picked> = (picked: Picked) => ReturnType<PaletteAction>;

export interface Choice {
  kind: NodeKind;
  icon?: LucideIcon;
  label: string;
  /** Its name in the file. */
  code?: string;
  description?: string;
  /** A side effect to know of before picking it. */
  tag?: string;
  /** Why it can't be picked. */
  refusal?: string;
  pick: PaletteAction;
}

/** A row of a node's menu. Its shortcut works on the active node. */
export interface Command {
  label: string;
  icon: LucideIcon;
  /** As `shortcutOf` spells it. */
  shortcut?: string;
  isDanger?: boolean;
  isDisabled?: boolean;
  run: PaletteAction;
}

export type Popup =
  { type: "palette"; at: XYPosition; question: Question } | { type: "menu"; at: XYPosition; commands: Command[] };

const keyNames: Record<string, string> = {
  ArrowUp: "↑",
  ArrowDown: "↓",
  ArrowLeft: "←",
  ArrowRight: "→",
  Backspace: "Delete",
  " ": "Enter",
  ContextMenu: "Enter",
  "=": "+",
};

type Keystroke = Pick<KeyboardEvent, "key" | "altKey" | "ctrlKey" | "metaKey">;

/** A keystroke's name, such as `D`, `Delete` or `Alt ↑`. Undefined with Ctrl or Cmd, which the page handles. */
export function shortcutOf({ key, altKey, ctrlKey, metaKey }: Keystroke): string | undefined {
  if (ctrlKey || metaKey) return undefined;
  return `${altKey ? "Alt " : ""}${keyNames[key] ?? (key.length === 1 ? key.toUpperCase() : key)}`;
}

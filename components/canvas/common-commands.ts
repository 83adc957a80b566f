import { ArrowDown, ArrowUp, Trash2 } from "lucide-react";
import type { Command } from "./commands";

/** The menu's rows that move the item at `index` one place earlier or later. */
export function orderCommands(index: number, count: number, move: (to: number) => void): Command[] {
  if (count === 1) return [];
  return [
    { label: "Run earlier", icon: ArrowUp, shortcut: "Alt ↑", isDisabled: index === 0, run: () => move(index - 1) },
    {
      label: "Run later",
      icon: ArrowDown,
      shortcut: "Alt ↓",
      isDisabled: index === count - 1,
      run: () => move(index + 1),
    },
  ];
}

export function deleteCommand(run: () => void): Command {
  return { label: "Delete", icon: Trash2, shortcut: "Delete", isDanger: true, run };
}

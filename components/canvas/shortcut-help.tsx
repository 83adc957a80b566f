import { Keyboard } from "lucide-react";
import { Button } from "@/components/ui/button";
import { Kbd } from "@/components/ui/kbd";
import { Popover } from "@/components/ui/popover";

const shortcuts = [
  ["Go from node to node", "←", "↑", "↓", "→"],
  ["Open the node's menu", "Enter"],
  ["Go to its form, and back", "I", "Esc"],
  ["Add something new", "N"],
  ["Add to this node", "A"],
  ["Run it earlier or later", "Alt ↑", "Alt ↓"],
  ["Duplicate", "D"],
  ["Delete", "Delete"],
  ["Zoom and fit", "+", "-", "F"],
];

export function ShortcutHelp({ more = [] }: { more?: string[][] }) {
  const trigger = (
    <Button variant="ghost" size="icon" aria-label="Keyboard shortcuts" title="Keyboard shortcuts">
      <Keyboard />
    </Button>
  );
  return (
    <Popover trigger={trigger} side="top" align="start" aria-label="Keyboard shortcuts">
      <dl className="space-y-1.5">
        {[...shortcuts, ...more].map(([label, ...keys]) => (
          <div key={label} className="flex justify-between">
            <dt>{label}</dt>
            <dd className="flex gap-1">
              {keys.map((key) => (
                <Kbd key={key}>{key}</Kbd>
              ))}
            </dd>
          </div>
        ))}
      </dl>
    </Popover>
  );
}

import type { ReactNode } from "react";
import { cn } from "./cn";

/** The name in a list's row, with one line of detail below it. `isCode` shows the detail in a monospaced font. */
export function RowText({ name, detail, isCode }: { name: ReactNode; detail: ReactNode; isCode?: boolean }) {
  return (
    <div className="min-w-0 flex-1">
      <p className="truncate font-medium">{name}</p>
      {detail && <p className={cn("truncate text-muted text-xs", isCode && "font-mono")}>{detail}</p>}
    </div>
  );
}

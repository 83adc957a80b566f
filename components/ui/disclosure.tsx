"use client";

import { ChevronRight } from "lucide-react";
import { type ReactNode, useState } from "react";
import { cn } from "./cn";

/** A small button that shows or hides details. They are not rendered while they are hidden. */
export function Disclosure({ summary, children }: { summary: ReactNode; children: ReactNode }) {
  const [open, setOpen] = useState(false);
  return (
    <div className="min-w-0">
      <button
        type="button"
        aria-expanded={open}
        onClick={() => setOpen(!open)}
        className="flex min-h-6 max-w-full items-center gap-1.5 rounded text-left text-muted text-xs transition-colors hover:text-ink [&_svg]:size-3.5"
      >
        {summary}
        <ChevronRight className={cn("transition-transform", open && "rotate-90")} />
      </button>
      {open && <div className="mt-1 ml-1.5 space-y-2 border-l py-0.5 pl-3.5">{children}</div>}
    </div>
  );
}

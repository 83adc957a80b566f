"use client";

import { ChevronRight } from "lucide-react";
import { type ReactNode, useState } from "react";
import { cn } from "./cn";

const looks = {
  details: {
    button: "min-h-6 gap-1.5 text-xs [&_svg]:size-3.5",
    chevron: "order-last",
    body: "mt-1 ml-1.5 space-y-2 border-l py-0.5 pl-3.5",
  },
  fields: { button: "-ml-0.5 gap-1 font-medium", chevron: "", body: "mt-4 flex flex-col gap-4" },
};

interface DisclosureProps {
  summary: ReactNode;
  /** `fields` is for a part of a form. */
  look?: keyof typeof looks;
  /** It opens whenever this becomes true, as when a field inside gets a value or a problem. */
  wanted?: boolean;
  children: ReactNode;
}

/** A small button that shows or hides details. They are not rendered while they are hidden. */
export function Disclosure({ summary, look = "details", wanted = false, children }: DisclosureProps) {
  const [open, setOpen] = useState(wanted);
  const [wasWanted, setWasWanted] = useState(wanted);
  if (wanted !== wasWanted) {
    setWasWanted(wanted);
    if (wanted) setOpen(true);
  }
  const { button, chevron, body } = looks[look];
  return (
    <div className="min-w-0">
      <button
        type="button"
        aria-expanded={open}
        onClick={() => setOpen(!open)}
        className={cn(
          "flex max-w-full items-center rounded text-left text-muted transition-colors hover:text-ink",
          button,
        )}
      >
        <ChevronRight className={cn("transition-transform", chevron, open && "rotate-90")} />
        {summary}
      </button>
      {open && <div className={body}>{children}</div>}
    </div>
  );
}

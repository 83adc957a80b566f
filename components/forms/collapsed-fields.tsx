"use client";

import { ChevronRight } from "lucide-react";
import { type ReactNode, useState } from "react";
import { cn } from "@/components/ui/cn";

interface CollapsedFieldsProps {
  label: ReactNode;
  /** It opens whenever this becomes true, as when a field inside gets a value or a problem. */
  wanted?: boolean;
  children: ReactNode;
}

/** A part of a form that is hidden until its label is pressed. */
export function CollapsedFields({ label, wanted = false, children }: CollapsedFieldsProps) {
  const [isOpen, setOpen] = useState(wanted);
  const [wasWanted, setWasWanted] = useState(wanted);
  if (wanted !== wasWanted) {
    setWasWanted(wanted);
    if (wanted) setOpen(true);
  }
  return (
    <div className="flex min-w-0 flex-col gap-4">
      <button
        type="button"
        aria-expanded={isOpen}
        onClick={() => setOpen(!isOpen)}
        className="-ml-0.5 flex items-center gap-1 self-start rounded text-left font-medium text-muted hover:text-ink"
      >
        <ChevronRight className={cn("transition-transform", isOpen && "rotate-90")} />
        {label}
      </button>
      {isOpen && children}
    </div>
  );
}

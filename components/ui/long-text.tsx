"use client";

import { useState } from "react";
import { headOf } from "@/lib/core/text";
import { cn } from "./cn";

interface LongTextProps {
  text: string;
  /** How many bytes to draw at first. Each "Show more" draws four times as much. */
  start?: number;
  className?: string;
}

/** Plain text with its line breaks, of which only the start is drawn until the reader asks for more. */
export function LongText({ text, start = 20_000, className }: LongTextProps) {
  const [shownLength, setShownLength] = useState(start);
  const shown = headOf(text, shownLength);
  return (
    <span className={cn("wrap-anywhere whitespace-pre-wrap", className)}>
      {shown}
      {shown.length < text.length && (
        <button type="button" className="link ml-1 font-sans" onClick={() => setShownLength(shownLength * 4)}>
          Show more ({(text.length - shown.length).toLocaleString("en")} characters left)
        </button>
      )}
    </span>
  );
}

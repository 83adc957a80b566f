"use client";

import { ChevronRight } from "lucide-react";
import { createContext, type ReactNode, use } from "react";
import { cn } from "@/components/ui/cn";
import { formatMs } from "@/components/ui/format-ms";
import { StatusIcon, statuses } from "@/components/ui/status-badge";
import { tones } from "@/components/ui/tones";
import { hasEnded, type StepView } from "@/lib/core/events/run-view";

/** The stretch of time that a full bar stands for, and the time now, all in milliseconds. */
export const TimeScale = createContext({ start: 0, length: 1, now: 0 });

type Timed = Pick<StepView, "status" | "startedAt" | "ms">;

/** When a step or an item started, and how long it took or has taken so far. */
export function spanOf({ startedAt, ms, status }: Timed, now: number) {
  if (!startedAt) return undefined;
  const start = Date.parse(startedAt);
  return { start, ms: ms ?? (hasEnded(status) ? 0 : Math.max(0, now - start)) };
}

interface TimelineRowProps {
  of: Timed & { kept?: boolean };
  /** How many groups and items it is inside. */
  depth: number;
  isOpen: boolean;
  /** Scrolls it into view. */
  isRevealed?: boolean;
  onToggle(): void;
  children: ReactNode;
}

/** A step or an item, with a bar for when it ran. Bars line up however deep their rows are. */
export function TimelineRow({ of, depth, isOpen, isRevealed, onToggle, children }: TimelineRowProps) {
  const { start, length, now } = use(TimeScale);
  const { status, kept } = of;
  const span = spanOf(of, now);
  const percent = (ms: number) => `${Math.min(100, (ms / length) * 100)}%`;
  return (
    <button
      type="button"
      aria-expanded={isOpen}
      ref={isRevealed ? reveal : undefined}
      onClick={onToggle}
      style={indentOf(depth)}
      className="flex h-9 w-full items-center gap-2 pr-4 text-left text-xs transition-colors hover:bg-hover/60 focus-visible:-outline-offset-2"
    >
      <ChevronRight className={cn("size-3.5! text-muted transition-transform", isOpen && "rotate-90")} />
      <StatusIcon status={status} />
      {children}
      <span aria-hidden className="flex h-1.5 w-[12cqw] @lg:w-[24cqw] shrink-0 rounded-full bg-hover pr-1">
        {span && (
          <span
            className={cn("min-w-1 shrink-0 rounded-full bg-current", tones[statuses[status].tone].text)}
            style={{ marginLeft: percent(span.start - start), width: percent(span.ms) }}
          />
        )}
      </span>
      <span className="@lg:w-20 w-14 shrink-0 truncate text-right text-muted tabular-nums">
        {span && status !== "skipped" ? formatMs(span.ms) : kept ? "Reused" : statuses[status].label}
      </span>
    </button>
  );
}

export function indentOf(depth: number) {
  return { paddingLeft: `calc(0.75rem + ${depth} * min(1.375rem, 2.5cqw))` };
}

function reveal(row: HTMLElement | null) {
  row?.parentElement?.scrollIntoView({ block: "nearest" });
}

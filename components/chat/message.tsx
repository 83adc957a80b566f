"use client";

import { Clock, Webhook } from "lucide-react";
import { useState } from "react";
import { IconButton } from "@/components/ui/button";
import { cn } from "@/components/ui/cn";
import { LongText } from "@/components/ui/long-text";
import type { HookMoment } from "@/lib/core/events/transcript-items";
import { Trace } from "./trace";

export function UserMessage({ text, queued, quiet = [] }: { text: string; queued?: boolean; quiet?: HookMoment[] }) {
  const [open, setOpen] = useState(false);
  return (
    <div className="group mt-3 flex flex-col items-end gap-1.5 first:mt-0">
      <div className="flex max-w-[90%] items-end gap-1.5">
        {quiet.length > 0 && (
          <IconButton
            label="Hooks that did not fire in this turn"
            aria-expanded={open}
            className="mb-1 pointer-fine:opacity-0 focus-visible:opacity-100 group-hover:opacity-100 aria-expanded:opacity-100"
            onClick={() => setOpen(!open)}
          >
            <Webhook className="size-3.5" />
          </IconButton>
        )}
        <p
          className={cn(
            "min-w-0 rounded-2xl rounded-br-md px-3.5 py-2 text-base",
            queued ? "border border-line-strong border-dashed text-muted" : "bg-hover",
          )}
        >
          <span className="sr-only">You: </span>
          <LongText text={text} start={3000} />
        </p>
      </div>
      {queued && (
        <p className="flex items-center gap-1 text-muted text-xs">
          <Clock className="size-3" /> Queued
        </p>
      )}
      {open && (
        <div className="card w-full space-y-3 p-3">
          {quiet.map((moment) => (
            <Trace key={moment.seq} moment={moment} />
          ))}
        </div>
      )}
    </div>
  );
}

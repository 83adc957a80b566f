"use client";

import { ChevronRight } from "lucide-react";
import { useMemo, useState } from "react";
import { type Json, type JsonObject, jsonText } from "@/lib/core/json";
import { excerpt } from "@/lib/core/text";
import { cn } from "./cn";
import { LongText } from "./long-text";
import { scrollsByKeyboard } from "./scrolls-by-keyboard";

const batch = 100;
const autoOpenLimit = { depth: 2, entries: 12 };

/** Any JSON value. Only open branches are drawn, a hundred entries at a time, so its size doesn't matter. */
export function JsonTree({ value, className }: { value: Json; className?: string }) {
  return (
    <div ref={scrollsByKeyboard} className={cn("font-mono text-xs leading-5", className)}>
      {isBranch(value) ? <Entries branch={value} depth={1} /> : <Leaf value={value} />}
    </div>
  );
}

type Branch = Json[] | JsonObject;

function isBranch(value: Json): value is Branch {
  if (typeof value !== "object" || value === null) return false;
  return (Array.isArray(value) ? value : Object.keys(value)).length > 0;
}

function Entries({ branch, depth }: { branch: Branch; depth: number }) {
  const [shown, setShown] = useState(batch);
  const entries = useMemo(() => Object.entries(branch), [branch]);
  return (
    <ul>
      {entries.slice(0, shown).map(([name, value]) => (
        <li key={name}>
          {isBranch(value) ? (
            <BranchEntry name={name} branch={value} depth={depth} />
          ) : (
            <div className="flex gap-2">
              <span className="wrap-anywhere max-w-1/2 shrink-0 text-muted">{excerpt(name, 500)}:</span>
              <Leaf value={value} />
            </div>
          )}
        </li>
      ))}
      {entries.length > shown && (
        <li>
          <button type="button" className="link font-sans" onClick={() => setShown(shown + batch)}>
            Show more ({(entries.length - shown).toLocaleString("en")} left)
          </button>
        </li>
      )}
    </ul>
  );
}

function BranchEntry({ name, branch, depth }: { name: string; branch: Branch; depth: number }) {
  const size = useMemo(() => (Array.isArray(branch) ? branch : Object.keys(branch)).length, [branch]);
  const [open, setOpen] = useState(depth <= autoOpenLimit.depth && size <= autoOpenLimit.entries);
  return (
    <>
      <button
        type="button"
        aria-expanded={open}
        onClick={() => setOpen(!open)}
        className="flex max-w-full items-center gap-1 rounded text-muted hover:text-ink"
      >
        <span className="truncate">{excerpt(name, 500)}</span>
        <ChevronRight className={cn("size-3 transition-transform", open && "rotate-90")} />
        <span className="whitespace-nowrap font-sans">
          {size.toLocaleString("en")} {Array.isArray(branch) ? "item" : "key"}
          {size > 1 && "s"}
        </span>
      </button>
      {open && (
        <div className="ml-1 border-l pl-3">
          <Entries branch={branch} depth={depth + 1} />
        </div>
      )}
    </>
  );
}

function Leaf({ value }: { value: Json }) {
  if (typeof value === "string") return <LongText text={`"${value}"`} start={2000} className="min-w-0" />;
  return <span className="text-accent">{jsonText(value)}</span>;
}

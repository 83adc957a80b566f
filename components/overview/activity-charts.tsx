"use client";

import { useState } from "react";
import { auditLink } from "@/components/audit/address";
import { useActivity } from "@/components/audit/queries";
import { formatTime } from "@/components/audit/time-words";
import { Loaded } from "@/components/data/loaded";
import { cn } from "@/components/ui/cn";
import { Link } from "@/components/ui/link";
import { Skeleton } from "@/components/ui/skeleton";
import type { AuditFilter, Period } from "@/lib/core/audit/filter";
import type { Bucket, Measure } from "@/lib/core/audit/stats";

const charts: { measure: Measure; label: string; colour: string; filter?: AuditFilter }[] = [
  { measure: "turns", label: "Turns", colour: "bg-accent", filter: { kind: "turn" } },
  { measure: "calls", label: "Tool calls", colour: "bg-accent", filter: { kind: "call" } },
  { measure: "refusals", label: "Refusals", colour: "bg-warning", filter: { kind: "call", outcome: "refused" } },
  { measure: "failures", label: "Failures", colour: "bg-danger", filter: { counted: "failures" } },
  { measure: "tokens", label: "Tokens", colour: "bg-accent" },
];

const compact = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });

/**
 * Bar charts of activity. Hovering over a bar shows that interval's value in every chart. Each chart links to the audit
 * entries that it counts, or to the token tables.
 */
export function ActivityCharts({ last }: { last: Period }) {
  const [pointed, setPointed] = useState<Bucket>();
  return (
    <Loaded query={useActivity(last)} skeleton={<Skeleton className="h-36" />}>
      {({ buckets }) => (
        <ul
          aria-label="Activity"
          className="grid grid-cols-2 gap-3 lg:grid-cols-5"
          onPointerLeave={() => setPointed(undefined)}
        >
          {charts.map(({ measure, label, colour, filter }) => {
            const most = Math.max(1, ...buckets.map((bucket) => bucket[measure]));
            const total = buckets.reduce((sum, bucket) => sum + bucket[measure], 0);
            const range = pointed ? { from: pointed.from, to: pointed.to } : { from: buckets[0]?.from };
            return (
              <li key={measure} className="max-lg:last:col-span-2">
                <Link
                  href={filter ? auditLink({ ...filter, ...range }) : "#tokens"}
                  className="card block p-3 transition-colors hover:border-line-strong"
                >
                  <p className="text-muted text-xs">{label}</p>
                  <p className="font-semibold text-xl tabular-nums">{compact.format(pointed?.[measure] ?? total)}</p>
                  <div aria-hidden className="mt-2 flex h-12">
                    {buckets.map((bucket) => (
                      <div
                        key={bucket.from}
                        onPointerEnter={() => setPointed(bucket)}
                        className={cn("flex flex-1 items-end px-[0.5px]", pointed === bucket && "bg-hover")}
                      >
                        <div
                          className={cn(
                            "w-full rounded-t-xs",
                            bucket[measure] ? `min-h-0.5 ${colour}` : "min-h-px bg-line-strong",
                          )}
                          style={{ height: `${(100 * bucket[measure]) / most}%` }}
                        />
                      </div>
                    ))}
                  </div>
                  <p aria-hidden className="mt-1 flex justify-between text-[11px] text-muted tabular-nums">
                    <span>{range.from && formatTime(range.from)}</span>
                    {!pointed && <span>now</span>}
                  </p>
                </Link>
              </li>
            );
          })}
        </ul>
      )}
    </Loaded>
  );
}

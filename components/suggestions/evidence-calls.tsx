"use client";

import { useState } from "react";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Link } from "@/components/ui/link";
import { RelativeTime } from "@/components/ui/relative-time";
import type { Tone } from "@/components/ui/tones";
import { keyOf } from "@/lib/core/audit/entry";
import type { EvidenceCall } from "@/lib/core/suggestions/suggestion";

const shownAtFirst = 4;
const outcomes: Record<EvidenceCall["outcome"], { label: string; tone: Tone }> = {
  missed: { label: "Missed", tone: "warning" },
  followed: { label: "Done", tone: "neutral" },
  approved: { label: "Approved", tone: "success" },
  denied: { label: "Denied", tone: "danger" },
  would_refuse: { label: "Would refuse", tone: "danger" },
  would_ask: { label: "Would ask", tone: "warning" },
  nearest_miss: { label: "Nearest miss", tone: "neutral" },
};

/** The calls behind a suggestion, each a link to its entry in the audit log. */
export function EvidenceCalls({ calls }: { calls: EvidenceCall[] }) {
  const [showsAll, setShowsAll] = useState(calls.length <= shownAtFirst + 1);
  return (
    <div className="border-t bg-panel text-xs">
      <ul aria-label="Evidence" className="divide-y">
        {calls.slice(0, showsAll ? undefined : shownAtFirst).map((call) => (
          <li key={keyOf(call)}>
            <Link
              href={`/audit?${new URLSearchParams({ session: call.streamId, entry: keyOf(call) })}`}
              className="flex items-center gap-3 px-4 py-1.5 transition-colors hover:bg-hover focus-visible:-outline-offset-2"
            >
              <span className="flex shrink-0 sm:w-24">
                <Badge tone={outcomes[call.outcome].tone}>{outcomes[call.outcome].label}</Badge>
              </span>
              <span className="max-w-48 shrink-0 truncate font-medium max-sm:hidden">{call.tool}</span>
              <span className="min-w-0 flex-1 truncate font-mono text-muted">{call.text}</span>
              <RelativeTime date={call.at} className="shrink-0 text-muted" />
            </Link>
          </li>
        ))}
      </ul>
      {!showsAll && (
        <Button size="sm" variant="ghost" className="w-full rounded-none border-t" onClick={() => setShowsAll(true)}>
          Show {calls.length - shownAtFirst} more
        </Button>
      )}
    </div>
  );
}

"use client";

import { Section } from "@/components/ui/page-header";
import { Pager, usePage } from "@/components/ui/pager";
import { StatusIcon } from "@/components/ui/status-badge";
import { localTime } from "./local-time";
import { useSkippedSlots } from "./queries";

const reasons = { overlap: "An earlier run was still going", downtime: "Sluice wasn't running" };

/** Lists the times at which a schedule was due but didn't run. It is hidden if there are none. */
export function SkippedSlots({ scheduleId }: { scheduleId: string }) {
  const page = usePage("skipped");
  const { skipped = [], hasMore = false } = useSkippedSlots(scheduleId, page).data ?? {};
  if (skipped.length === 0 && page === 1) return null;
  return (
    <Section title="Skipped" description="These times passed with no run. They don't count toward the schedule's runs.">
      <ul aria-label="Skipped" className="card divide-y">
        {skipped.map(({ dueAt, through, reason }) => (
          <li key={dueAt} className="list-row min-h-10 flex-wrap gap-y-0">
            <StatusIcon status="skipped" />
            <span className="flex-1 tabular-nums">
              {localTime(dueAt)}
              {through && ` to ${localTime(through)}`}
            </span>
            <span className="text-muted text-xs">{reasons[reason]}</span>
          </li>
        ))}
      </ul>
      <Pager name="skipped" hasMore={hasMore} />
    </Section>
  );
}

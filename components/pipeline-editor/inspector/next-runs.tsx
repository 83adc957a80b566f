"use client";

import { localTime } from "@/components/pipelines/local-time";
import { localZone } from "@/components/pipelines/time-zones";
import { Notice } from "@/components/ui/notice";
import { RelativeTime } from "@/components/ui/relative-time";
import { isSluiceError } from "@/lib/core/errors";
import type { ScheduleView } from "@/lib/core/events/run-records";
import { runsLeftOf } from "@/lib/core/spec/pipeline/edit-timing";
import type { Timing } from "@/lib/core/spec/pipeline/pipeline";
import { type UpcomingRuns, upcomingRuns } from "@/lib/core/spec/pipeline-graph/upcoming-runs";
import { counted } from "@/lib/core/text";

export function NextRuns({ timing, schedule }: { timing: Timing; schedule: ScheduleView | null }) {
  let upcoming: UpcomingRuns;
  try {
    upcoming = upcomingRuns(timing, schedule, new Date());
  } catch (error) {
    if (!isSluiceError(error)) throw error;
    // A cron line has its problem shown under it already.
    return timing.recurrence?.cron === undefined && <Notice tone="warning">{error.message}</Notice>;
  }

  return (
    <section aria-label="Next runs" className="flex flex-col gap-1.5">
      <div className="flex items-baseline justify-between">
        <h3 className="font-medium">Next runs</h3>
        <span className="text-muted text-xs">In your time, {localZone()}</span>
      </div>
      <ol className="divide-y rounded-lg border bg-panel text-xs tabular-nums empty:hidden">
        {upcoming.times.map((time) => (
          <li key={time.getTime()} className="flex h-7 items-center justify-between px-2.5">
            {localTime(time)}
            <RelativeTime date={time} upcoming className="text-muted" />
          </li>
        ))}
      </ol>
      {upcoming.status === "finished" && schedule?.status === "active" ? (
        <Notice tone="warning" title="Saving ends this schedule">
          {`${countedNote(upcoming)} Raise Max runs to keep it going.`}
        </Notice>
      ) : (
        <p className="text-muted text-xs empty:hidden">
          {`${statusNote(upcoming, timing)} ${countedNote(upcoming)}`.trim()}
        </p>
      )}
    </section>
  );
}

function statusNote({ status, isSaved, runsCounted }: UpcomingRuns, timing: Timing): string {
  if (status === "paused" && runsLeftOf(timing, runsCounted) === 0) return "It is paused, and has no runs left.";
  if (status === "paused") return `It ${isSaved ? "is" : "stays"} paused, so nothing runs until you resume it.`;
  if (status === "finished") return "It has had all its runs. Change its timing to start it again.";
  return isSaved ? "" : "These are the times if you save now.";
}

function countedNote({ runsCounted }: UpcomingRuns): string {
  return runsCounted === 0 ? "" : `Max runs includes the ${counted(runsCounted, "run")} that it has already had.`;
}

import type { ScheduleStatus } from "@/lib/core/events/run-records";
import { dueAfter, firstDue, type Timetable, timetableOf } from "./due-times";
import type { Timing } from "./pipeline";

/** The stored state of a schedule. */
export interface ScheduleProgress {
  status: ScheduleStatus;
  /** When its timing was last set, which is what a delay counts from. */
  timedAt: Date;
  nextRunAt: Date | null;
  runsStarted: number;
}

const timetableKeys = ["start", "everySeconds", "cron", "timezone"] satisfies (keyof Timetable)[];

/**
 * What saving `timing` at `now` does to an existing schedule. Both the save and the editor's preview use it, so they
 * can't disagree. Due times move only if the timetable has changed, and only a finished schedule counts its runs from zero again.
 */
export function editTiming(before: ScheduleProgress & { timing: Timing }, timing: Timing, now: Date) {
  const { status, timedAt, nextRunAt, runsStarted } = before;
  const [old, edited] = [timetableOf(before.timing, timedAt), timetableOf(timing, timedAt)];
  if (timetableKeys.every((key) => old[key] === edited[key])) {
    return { timedAt, runsStarted, next: nextRunAt ?? dueAfter(edited, now) };
  }
  const next = firstDue(timetableOf(timing, now), now);
  return { timedAt: now, runsStarted: status === "finished" ? 0 : runsStarted, next };
}

/** How many more runs the schedule will start, or null if it has no limit. */
export function runsLeftOf({ recurrence }: Timing, runsStarted: number): number | null {
  if (!recurrence) return 1;
  return recurrence.maxRuns === undefined ? null : Math.max(recurrence.maxRuns - runsStarted, 0);
}

import type { ScheduleStatus, ScheduleView } from "@/lib/core/events/run-records";
import { type Json, jsonEquals } from "@/lib/core/json";
import { dueTimesFrom, nextRuns, timetableOf } from "@/lib/core/spec/pipeline/due-times";
import { editTiming, runsLeftOf } from "@/lib/core/spec/pipeline/edit-timing";
import type { Timing } from "@/lib/core/spec/pipeline/pipeline";
import { timingKeys } from "./timing-gestures";

export interface UpcomingRuns {
  /** Whether the timing is already the schedule's own. */
  isSaved: boolean;
  /** The schedule's status once the timing is saved. */
  status: ScheduleStatus;
  times: Date[];
  /** How many earlier runs count toward `maxRuns`. */
  runsCounted: number;
}

const mostShown = 5;

/** The next runs that a pipeline has if `timing` is saved at `now`. `schedule` is the one that it has already. */
export function upcomingRuns(timing: Timing, schedule: ScheduleView | null, now: Date): UpcomingRuns {
  if (!schedule) return { isSaved: false, status: "active", times: nextRuns(timing, now, mostShown), runsCounted: 0 };

  const isSaved = timingKeys.every((key) => jsonEquals(timing[key] as Json, schedule.timing[key] as Json));
  const nextRunAt = schedule.nextRunAt ? new Date(schedule.nextRunAt) : null;
  const before = { ...schedule, timedAt: new Date(schedule.timedAt), nextRunAt };
  const { timedAt, runsStarted, next } = editTiming(before, timing, now);
  const runsCounted = timing.recurrence?.maxRuns === undefined ? 0 : runsStarted;
  if (schedule.status === "paused") return { isSaved, status: "paused", times: [], runsCounted };

  const count = Math.min(runsLeftOf(timing, runsStarted) ?? mostShown, mostShown);
  if (!next || count === 0) return { isSaved, status: "finished", times: [], runsCounted };
  const times: Date[] = [];
  for (const due of dueTimesFrom(timetableOf(timing, timedAt), next)) {
    if (times.push(due) === count) break;
  }
  return { isSaved, status: "active", times, runsCounted };
}

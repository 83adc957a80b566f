import { messageOf, SluiceError } from "@/lib/core/errors";
import { quoted } from "@/lib/core/spec/reader/nearest";
import { nextCronTime } from "@/lib/core/time/cron";
import type { Timing } from "./pipeline";

/** When a schedule is due. It is fixed as the schedule is made, so late runs and downtime never shift it. */
export interface Timetable {
  /** Nothing is due before this, and an interval counts from it. In milliseconds since 1970. */
  start: number;
  everySeconds?: number;
  cron?: string;
  timezone?: string;
}

/** How far in the past a `runAt` may be. One that means "now" has already passed when the request arrives. */
const graceMs = 60_000;

/** Whether the pipeline has a schedule. */
export function isTimed({ delaySeconds, runAt, recurrence }: Timing): boolean {
  return delaySeconds !== undefined || runAt !== undefined || recurrence !== undefined;
}

export function timetableOf({ delaySeconds = 0, runAt, recurrence, timezone }: Timing, now: Date): Timetable {
  return {
    start: runAt ? Date.parse(runAt) : now.getTime() + Math.round(delaySeconds * 1000),
    everySeconds: recurrence?.everySeconds,
    cron: recurrence?.cron,
    timezone: recurrence?.timezone ?? timezone,
  };
}

/** The first due time that is later than `time`, if there is one. */
export function dueAfter({ start, everySeconds, cron, timezone }: Timetable, time: Date): Date | null {
  const after = time.getTime();
  if (cron !== undefined) return nextCronTime(cron.trim(), timezone ?? "UTC", Math.max(after, start - 1));
  if (after < start) return new Date(start);
  if (everySeconds === undefined) return null;
  const interval = everySeconds * 1000;
  return new Date(start + (Math.floor((after - start) / interval) + 1) * interval);
}

/** When a schedule that is made at `now` first runs. */
export function firstDue(timetable: Timetable, now: Date): Date {
  const first = dueAfter(timetable, new Date(now.getTime() - (timetable.cron === undefined ? graceMs : 0)));
  if (first) return first;
  throw new SluiceError("invalid", `\`runAt\` has passed: it is now ${now.toISOString()}. Give a later time.`);
}

/** The last due time up to `now`. The search starts from `known`, an earlier due time. */
export function lastDue(timetable: Timetable, known: Date, now: Date): Date {
  // Looking back in widening steps avoids a walk through every minute of a long downtime.
  let last = known;
  for (let back = 60_000; last === known && now.getTime() - back > known.getTime(); back *= 8) {
    const found = dueAfter(timetable, new Date(now.getTime() - back));
    if (found && found <= now) last = found;
  }
  for (const due of dueTimesFrom(timetable, last)) {
    if (due > now) break;
    last = due;
  }
  return last;
}

export function* dueTimesFrom(timetable: Timetable, first: Date): Generator<Date> {
  for (let due: Date | null = first; due; due = dueAfter(timetable, due)) yield due;
}

/** The runs that a schedule would start with, if it were made at `now`. */
export function nextRuns(timing: Timing, now: Date, count = 5): Date[] {
  const timetable = timetableOf(timing, now);
  const runs: Date[] = [];
  for (const due of dueTimesFrom(timetable, firstDue(timetable, now))) {
    if (runs.push(due) >= Math.min(count, timing.recurrence?.maxRuns ?? count)) break;
  }
  return runs;
}

export function checkCron(pattern: string): void {
  const refusal = (why: string) => new SluiceError("invalid", `${quoted(pattern)} isn't a usable cron line. ${why}`);
  // The library would also take a field for seconds, or a date.
  if (!/^(@\w+|[^\s:]+(\s+[^\s:]+){4})$/.test(pattern.trim())) {
    throw refusal("It takes five fields: minute, hour, day, month and weekday.");
  }
  try {
    if (nextCronTime(pattern.trim(), "UTC", 0)) return;
  } catch (error) {
    throw refusal(`${messageOf(error).replace(/^CronPattern: |\.$/g, "")}.`);
  }
  throw refusal("No day fits it.");
}

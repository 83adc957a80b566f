import type { Json } from "@/lib/core/json";
import type { Edit } from "@/lib/core/spec/edit/apply-edits";
import { isTimed } from "@/lib/core/spec/pipeline/due-times";
import { type Timing, timingSchema } from "@/lib/core/spec/pipeline/pipeline";

export type ScheduleKind = "by hand" | "once" | "interval" | "calendar";

export function scheduleKindOf(timing: Timing): ScheduleKind {
  if (timing.recurrence) return timing.recurrence.cron === undefined ? "interval" : "calendar";
  return isTimed(timing) ? "once" : "by hand";
}

/** Converts a timing to another kind of schedule, keeping what it can of the old one. */
export function withScheduleKind(
  { delaySeconds, runAt, recurrence }: Timing,
  scheduleKind: ScheduleKind,
  timezone: string,
): Timing {
  const limit = recurrence?.maxRuns === undefined ? {} : { maxRuns: recurrence.maxRuns };
  // An interval with no start would run as soon as it is saved.
  const start = runAt === undefined ? { delaySeconds: delaySeconds ?? 3600 } : { runAt };
  const timings: Record<ScheduleKind, Timing> = {
    "by hand": {},
    once: start,
    interval: { ...start, recurrence: { everySeconds: 86_400, ...limit } },
    calendar: { recurrence: { cron: "0 8 * * *", timezone, ...limit } },
  };
  return timings[scheduleKind];
}

export const timingKeys = timingSchema.keyof().options;

/** The edits that change a pipeline's timing from `before` to `after`. */
export function timingEdits(before: Timing, after: Timing): Edit[] {
  const kept = timingKeys.filter((key) => after[key] !== undefined);
  const gone = timingKeys.filter((key) => after[key] === undefined && before[key] !== undefined);
  return [
    ...kept.map((key): Edit => ({ type: "set", path: [key], value: after[key] as Json })),
    ...gone.map((key): Edit => ({ type: "remove", path: [key] })),
  ];
}

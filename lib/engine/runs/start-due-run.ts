import { z } from "zod";
import { dueAfter, dueTimesFrom, lastDue, type Timetable, timetableOf } from "@/lib/core/spec/pipeline/due-times";
import { type Db, db } from "@/lib/store/db";
import { insertRun } from "@/lib/store/pipelines/runs";
import {
  isRunning,
  lockSchedule,
  moveSchedule,
  newRunOf,
  queueDueJob,
  type Schedule,
} from "@/lib/store/pipelines/schedules";

const dueJob = z.object({ scheduleId: z.string() });
const mostSkipsListed = 100;
const recheckMs = 5000;

/**
 * The job that starts a schedule's due run. It reads only the schedule's row, so it is safe to run early, late or
 * twice.
 */
export async function startDueRun(payload: unknown): Promise<void> {
  const { scheduleId } = dueJob.parse(payload);
  await db().$transaction(async (tx) => {
    const schedule = await lockSchedule(tx, scheduleId);
    if (!schedule?.nextRunAt) return;
    if (schedule.nextRunAt > new Date()) return queueDueJob(tx, scheduleId, schedule.nextRunAt);
    if (await tx.user.count({ where: { id: schedule.userId, removedAt: null } })) {
      await takeSlot(tx, schedule, schedule.nextRunAt);
    } else await moveSchedule(tx, schedule, null);
  });
}

/** Starts a run for the latest due time (slot) that has passed, and records the earlier ones as skipped. */
async function takeSlot(tx: Db, schedule: Schedule, earliest: Date): Promise<void> {
  const { id: scheduleId, definition, timedAt, runsStarted } = schedule;
  const now = new Date();
  const timetable = timetableOf(definition, timedAt);
  const dueAt = lastDue(timetable, earliest, now);
  const next = dueAfter(timetable, dueAt);
  const isBusy = await isRunning(tx, scheduleId);
  // The schedule's last run is not skipped: it waits for the one before it to end.
  if (isBusy && !next) return queueDueJob(tx, scheduleId, new Date(now.getTime() + recheckMs));

  const skipped = slotsBefore(dueAt, timetable, earliest).map((slot) => ({ ...slot, scheduleId, reason: "downtime" }));
  if (isBusy) skipped.push({ scheduleId, dueAt, reason: "overlap" });
  if (skipped.length > 0) await tx.skippedSlot.createMany({ data: skipped, skipDuplicates: true });

  // An edit can bring back a due time that has had its run.
  const starts = !isBusy && (await tx.run.count({ where: { scheduleId, dueAt } })) === 0;
  await moveSchedule(tx, { ...schedule, runsStarted: runsStarted + Number(starts) }, next);
  if (starts) await insertRun(tx, { ...newRunOf(schedule), trigger: "schedule", dueAt: dueAt.toISOString() });
}

function slotsBefore(end: Date, timetable: Timetable, earliest: Date): { dueAt: Date; through?: Date }[] {
  const slots = [];
  for (const dueAt of dueTimesFrom(timetable, earliest)) {
    if (dueAt >= end) break;
    if (slots.length + 1 === mostSkipsListed) {
      return [...slots, { dueAt, through: lastDue(timetable, dueAt, new Date(end.getTime() - 1)) }];
    }
    slots.push({ dueAt });
  }
  return slots;
}

import { SluiceError } from "@/lib/core/errors";
import type { RunAgent } from "@/lib/core/events/run-events";
import type { ScheduleStatus, ScheduleView } from "@/lib/core/events/run-records";
import { newId } from "@/lib/core/ids";
import type { JsonObject } from "@/lib/core/json";
import { limits } from "@/lib/core/limits";
import { firstDue, timetableOf } from "@/lib/core/spec/pipeline/due-times";
import { editTiming, runsLeftOf } from "@/lib/core/spec/pipeline/edit-timing";
import { resolveInputs } from "@/lib/core/spec/pipeline/inputs";
import type { Pipeline } from "@/lib/core/spec/pipeline/pipeline";
import type { Db } from "@/lib/store/db";
import type { Schedule as Row } from "@/lib/store/generated/client";
import { jsonColumn } from "@/lib/store/json-column";
import { lockName } from "@/lib/store/locks";
import { recordChange } from "@/lib/store/log/streams";
import { type NewRun, nameOf } from "./runs";

export type Schedule = Omit<Row, "definition" | "agent" | "status"> & {
  definition: Pipeline;
  agent: RunAgent | null;
  status: ScheduleStatus;
};

export function scheduleOf(row: Row): Schedule {
  return row as unknown as Schedule;
}

/** The schedule, locked until `tx` ends. Whatever changes one or starts its run calls this first. */
export async function lockSchedule(tx: Db, id: string): Promise<Schedule | undefined> {
  await tx.$executeRaw`SELECT FROM schedules WHERE id = ${id} FOR NO KEY UPDATE`;
  const row = await tx.schedule.findUnique({ where: { id } });
  return row ? scheduleOf(row) : undefined;
}

type Source = { definition: Pipeline; pipelineId?: string; pipelineVersion?: number };

export async function insertSchedule(
  tx: Db,
  { definition, ...given }: Source & { userId: string; agent?: RunAgent },
): Promise<Schedule> {
  const id = newId("sch");
  const timedAt = new Date();
  const nextRunAt = firstDue(timetableOf(definition, timedAt), timedAt);
  await checkActiveLimit(tx, given.userId);
  const data = {
    ...given,
    id,
    name: nameOf(definition),
    definition: jsonColumn(definition as JsonObject),
    timedAt,
    nextRunAt,
  };
  const schedule = scheduleOf(await tx.schedule.create({ data: { ...data, status: "active" } }));
  await queueDueJob(tx, id, nextRunAt);
  return schedule;
}

/** Replaces a schedule's pipeline. Its due times move only if its timing has changed. */
export async function redefineSchedule(tx: Db, before: Schedule, { definition, ...source }: Source): Promise<Schedule> {
  const { next, ...progress } = editTiming({ ...before, timing: before.definition }, definition, new Date());
  const changes = { ...source, ...progress, name: nameOf(definition) };
  await tx.schedule.update({
    where: { id: before.id },
    data: { ...changes, definition: jsonColumn(definition as JsonObject) },
  });

  const schedule = { ...before, ...changes, definition };
  return before.status === "paused" ? schedule : moveSchedule(tx, schedule, next);
}

/** Makes `next` its next due time. With none, or with no runs left, it is finished. */
export async function moveSchedule(tx: Db, schedule: Schedule, next: Date | null): Promise<Schedule> {
  const { id, userId, runsStarted } = schedule;
  const nextRunAt = runsLeftOf(schedule.definition, runsStarted) === 0 ? null : next;
  if (nextRunAt && schedule.status !== "active") await checkActiveLimit(tx, userId);
  const status = nextRunAt ? "active" : "finished";
  await tx.schedule.update({ where: { id }, data: { status, nextRunAt, runsStarted } });
  if (nextRunAt) await queueDueJob(tx, id, nextRunAt);
  return { ...schedule, status, nextRunAt };
}

export async function removeSchedule(tx: Db, { id }: Schedule): Promise<void> {
  await tx.schedule.delete({ where: { id } });
  await tx.readMark.deleteMany({ where: { readerId: id } });
  await tx.$executeRaw`SELECT graphile_worker.remove_job(${id})`;
}

/** Replaces the schedule's job. It waits for a length of time, so the database's clock need not agree with ours. */
export async function queueDueJob(tx: Db, scheduleId: string, at: Date): Promise<void> {
  const seconds = Math.max(at.getTime() - Date.now(), 0) / 1000;
  await tx.$executeRaw`
    SELECT graphile_worker.add_job(
      'startDueRun', ${JSON.stringify({ scheduleId })}::json,
      run_at := clock_timestamp() + make_interval(secs => ${seconds}::float8), job_key := ${scheduleId})`;
}

export async function isRunning(db: Db, scheduleId: string): Promise<boolean> {
  return (await db.run.count({ where: { scheduleId, ending: null } })) > 0;
}

/** The fields that a new run takes from its schedule. */
export function newRunOf({ id, userId, name, definition, agent, pipelineId, pipelineVersion }: Schedule) {
  return {
    ...{ userId, name, steps: definition.steps, appId: agent?.appId ?? definition.appId, agent: agent ?? undefined },
    ...{ onFailure: definition.onFailure, inputs: resolveInputs(definition.inputs) },
    ...{ scheduleId: id, pipelineId: pipelineId ?? undefined, pipelineVersion: pipelineVersion ?? undefined },
  } satisfies Partial<NewRun>;
}

/** Adds a change of a schedule to the audit log. Call it last in the transaction, as with `recordChange`. */
export function recordScheduleChange(tx: Db, { id, userId, name, agent }: Schedule, deed: string): Promise<void> {
  return recordChange(tx, { userId, subject: "schedule", id, name, deed, appId: agent?.appId });
}

export function viewOfSchedule(schedule: Schedule): ScheduleView {
  const { id, name, status, definition, nextRunAt, runsStarted, agent, pipelineId, timedAt, createdAt } = schedule;
  const { delaySeconds, runAt, recurrence, timezone } = definition;
  return {
    ...{ scheduleId: id, name, status, timing: { delaySeconds, runAt, recurrence, timezone }, agent, pipelineId },
    ...{ runsStarted, runsLeft: status === "finished" ? 0 : runsLeftOf(definition, runsStarted) },
    ...{
      nextRunAt: nextRunAt?.toISOString() ?? null,
      timedAt: timedAt.toISOString(),
      createdAt: createdAt.toISOString(),
    },
  };
}

async function checkActiveLimit(tx: Db, userId: string): Promise<void> {
  await lockName(tx, `schedules of ${userId}`);
  if ((await tx.schedule.count({ where: { userId, status: "active" } })) < limits.activeSchedules) return;
  throw new SluiceError(
    "invalid",
    `A user may have ${limits.activeSchedules} active schedules at most. Pause or delete one first.`,
  );
}

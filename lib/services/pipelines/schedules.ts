import { stringify } from "yaml";
import { SluiceError } from "@/lib/core/errors";
import type { ScheduleView, SkippedSlot } from "@/lib/core/events/run-records";
import type { JsonObject } from "@/lib/core/json";
import { dueAfter, timetableOf } from "@/lib/core/spec/pipeline/due-times";
import { resolveInputs } from "@/lib/core/spec/pipeline/inputs";
import { storable } from "@/lib/core/text";
import type { Actor } from "@/lib/services/accounts/actor";
import { type PageQuery, readPage } from "@/lib/services/paging";
import { type Db, db } from "@/lib/store/db";
import {
  insertSchedule,
  lockSchedule,
  moveSchedule,
  newRunOf,
  recordScheduleChange,
  redefineSchedule,
  removeSchedule,
  type Schedule,
  scheduleOf,
  viewOfSchedule,
} from "@/lib/store/pipelines/schedules";
import { checkPipeline } from "./check-pipeline";
import { lockPipelines, saveUntimed } from "./pipelines";
import { startByHand } from "./runs";

export async function createSchedule(actor: Actor, text: string): Promise<ScheduleView> {
  const { pipeline: definition } = await checkPipeline(text, { runs: "later" });
  return db().$transaction(async (tx) => {
    const schedule = await insertSchedule(tx, { userId: actor.id, definition });
    await recordScheduleChange(tx, schedule, "created");
    return viewOfSchedule(schedule);
  });
}

/** The next to run comes first. */
export async function listSchedules(actor: Actor, page: PageQuery) {
  const { rows, hasMore } = await readPage(page, (window) =>
    db().schedule.findMany({
      where: { userId: actor.id },
      orderBy: [{ nextRunAt: "asc" }, { status: "desc" }, { createdAt: "desc" }, { id: "asc" }],
      ...window,
    }),
  );
  return { schedules: rows.map((row) => viewOfSchedule(scheduleOf(row))), hasMore };
}

export async function getSchedule(actor: Actor, id: string): Promise<ScheduleView & { text: string }> {
  const schedule = await ownSchedule(actor, id);
  return { ...viewOfSchedule(schedule), text: stringify(schedule.definition, { lineWidth: 0 }) };
}

export async function listSkippedSlots(actor: Actor, id: string, page: PageQuery) {
  await ownSchedule(actor, id);
  const { rows, hasMore } = await readPage(page, (window) =>
    db().skippedSlot.findMany({ where: { scheduleId: id }, orderBy: { dueAt: "desc" }, ...window }),
  );
  const skipped = rows.map(
    ({ dueAt, reason, through }) =>
      ({ dueAt: dueAt.toISOString(), reason, through: through?.toISOString() ?? null }) as SkippedSlot,
  );
  return { skipped, hasMore };
}

export function pauseSchedule(actor: Actor, id: string): Promise<ScheduleView> {
  return change(actor, id, "paused", async (tx, schedule) => {
    if (unfinished(schedule).status === "paused") return schedule;
    return scheduleOf(await tx.schedule.update({ where: { id }, data: { status: "paused", nextRunAt: null } }));
  });
}

/** The schedule continues at its next due time. A single run whose time has passed starts at once. */
export function resumeSchedule(actor: Actor, id: string): Promise<ScheduleView> {
  return change(actor, id, "resumed", async (tx, schedule) => {
    if (unfinished(schedule).status === "active") return schedule;
    const timetable = timetableOf(schedule.definition, schedule.timedAt);
    const next = schedule.definition.recurrence ? dueAfter(timetable, new Date()) : new Date(timetable.start);
    return moveSchedule(tx, schedule, next);
  });
}

/** Replaces its steps and timing. A schedule that an agent made still runs as that agent. */
export async function editSchedule(actor: Actor, id: string, text: string): Promise<ScheduleView> {
  const { agent, pipelineId } = await ownSchedule(actor, id);
  if (pipelineId) {
    throw new SluiceError(
      "conflict",
      `This schedule follows a saved pipeline. Edit that, at /pipelines/${pipelineId}.`,
    );
  }
  const { pipeline: definition } = await checkPipeline(text, { runs: "later", appId: agent?.appId });
  if (agent && (definition.appId ?? agent.appId) !== agent.appId) {
    throw new SluiceError("invalid", `This schedule runs as an agent of ${agent.appId}. Leave out appId.`);
  }
  return change(actor, id, "edited", (tx, schedule) => redefineSchedule(tx, schedule, { definition }));
}

/**
 * Its runs stay, and one that has started continues. A saved pipeline loses its timing, or a save would restore the
 * schedule.
 */
export async function deleteSchedule(actor: Actor, id: string): Promise<void> {
  await db().$transaction(async (tx) => {
    await lockPipelines(tx, actor);
    const schedule = await lockOwnSchedule(tx, actor, id);
    await removeSchedule(tx, schedule);
    if (schedule.pipelineId) await saveUntimed(tx, schedule.pipelineId);
    await recordScheduleChange(tx, schedule, "deleted");
  });
}

/** An extra run, which moves no due time and doesn't count toward `maxRuns`. */
export async function runScheduleNow(actor: Actor, id: string, given?: JsonObject): Promise<{ runId: string }> {
  const schedule = await ownSchedule(actor, id);
  const inputs = resolveInputs(schedule.definition.inputs, given);
  return startByHand({ ...newRunOf(schedule), inputs, trigger: "person" });
}

/** `work` returns the same object that it was given when there is nothing to change. */
function change(actor: Actor, id: string, deed: string, work: (tx: Db, schedule: Schedule) => Promise<Schedule>) {
  return db().$transaction(async (tx) => {
    const before = await lockOwnSchedule(tx, actor, id);
    const after = await work(tx, before);
    if (after !== before) await recordScheduleChange(tx, after, deed);
    return viewOfSchedule(after);
  });
}

async function lockOwnSchedule(tx: Db, actor: Actor, id: string): Promise<Schedule> {
  const schedule = await lockSchedule(tx, storable(id));
  if (schedule?.userId !== actor.id) throw noSuchSchedule();
  return schedule;
}

async function ownSchedule(actor: Actor, id: string): Promise<Schedule> {
  const row = await db().schedule.findFirst({ where: { id: storable(id), userId: actor.id } });
  if (!row) throw noSuchSchedule();
  return scheduleOf(row);
}

function unfinished(schedule: Schedule): Schedule {
  if (schedule.status !== "finished") return schedule;
  throw new SluiceError("conflict", "This schedule has had all of its runs. Edit its timing to start it again.");
}

function noSuchSchedule(): SluiceError {
  return new SluiceError("not_found", "There is no such schedule. It may have been deleted.");
}

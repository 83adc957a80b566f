import { z } from "zod";
import { SluiceError } from "@/lib/core/errors";
import type { SavedPipeline } from "@/lib/core/events/run-records";
import { newId } from "@/lib/core/ids";
import type { JsonObject } from "@/lib/core/json";
import { applyEdits } from "@/lib/core/spec/edit/apply-edits";
import { isTimed } from "@/lib/core/spec/pipeline/due-times";
import { resolveInputs } from "@/lib/core/spec/pipeline/inputs";
import { type Pipeline, pipelineDialect } from "@/lib/core/spec/pipeline/pipeline";
import { readUnchecked } from "@/lib/core/spec/pipeline-graph/read-unchecked";
import { timingEdits } from "@/lib/core/spec/pipeline-graph/timing-gestures";
import { storable } from "@/lib/core/text";
import type { Actor } from "@/lib/services/accounts/actor";
import { assertReplaces } from "@/lib/services/apps/assert-replaces";
import { containing, type PageQuery, pageQuery, readPage } from "@/lib/services/paging";
import { type Db, db, joinTransaction } from "@/lib/store/db";
import type { Prisma } from "@/lib/store/generated/client";
import { lockName } from "@/lib/store/locks";
import { recordChange } from "@/lib/store/log/streams";
import { loadSaved, textOf } from "@/lib/store/pipelines/saved-pipelines";
import {
  insertSchedule,
  lockSchedule,
  recordScheduleChange,
  redefineSchedule,
  removeSchedule,
  scheduleOf,
  viewOfSchedule,
} from "@/lib/store/pipelines/schedules";
import { checkPipeline } from "./check-pipeline";
import { startByHand } from "./runs";

interface PipelineDraft {
  name: string;
  text: string;
  /** The version that the draft is based on, or `none` for a pipeline that must not exist yet. Unset, any will do. */
  replaces?: number | "none";
}

type Stored = Prisma.PipelineGetPayload<{ include: { schedule: true } }>;

export const pipelinesQuery = pageQuery.extend({ search: z.string().trim().max(200).default("") });

/** Stores the text as the next version, unless it is the current one, and updates the schedule to match. */
export async function savePipeline(actor: Actor, { name: given, text, replaces }: PipelineDraft) {
  const name = validName(given);
  const { pipeline, diagnostics } = await checkPipeline(text);
  const userId = actor.id;

  return joinTransaction(async (tx) => {
    await lockPipelines(tx, actor);
    const stored = await findPipeline(tx, actor, name);
    assertReplaces("pipeline", name, replaces, stored?.version ?? "none");
    const isChanged = !stored || (await textOf(tx, stored.id, stored.version)) !== text;
    const head = { id: stored?.id ?? newId("pipe"), name: stored?.name ?? name };
    const { id } = head;
    const version = (stored?.version ?? 0) + Number(isChanged);
    if (isChanged) {
      await tx.pipeline.upsert({ where: { id }, create: { ...head, userId, version }, update: { version } });
      await tx.pipelineVersion.create({ data: { pipelineId: id, version, text } });
    }

    const source = {
      definition: { ...pipeline, name: pipeline.name || head.name },
      pipelineId: id,
      pipelineVersion: version,
    };
    const schedule = await alignSchedule(tx, stored?.schedule?.id, { ...source, userId });
    if (isChanged || schedule?.id !== stored?.schedule?.id) {
      await recordChange(tx, { userId, subject: "pipeline", ...head, deed: "saved" });
      const scheduleId = schedule?.id ?? stored?.schedule?.id;
      const deed = !schedule ? "deleted" : stored?.schedule ? "edited" : "created";
      if (scheduleId) await recordChange(tx, { userId, subject: "schedule", id: scheduleId, name: head.name, deed });
    }
    const nextRunAt = schedule?.nextRunAt?.toISOString() ?? null;
    return { ...head, version, scheduleId: schedule?.id ?? null, nextRunAt, diagnostics };
  });
}

export function validName(given: string): string {
  const name = storable(given.trim());
  if (name === "" || name.length > 200) throw new SluiceError("invalid", "Name the pipeline, in up to 200 characters.");
  return name;
}

/** Locks all of a user's pipelines until `tx` ends. Call it before `lockSchedule`, to avoid a deadlock. */
export async function lockPipelines(tx: Db, { id }: Actor): Promise<void> {
  await lockName(tx, `pipelines of ${id}`);
}

/** Stores the text without its timing as the next version. It isn't checked, as its app may be gone by now. */
export async function saveUntimed(tx: Db, id: string): Promise<void> {
  const { userId, name, version } = await tx.pipeline.update({ where: { id }, data: { version: { increment: 1 } } });
  const timed = await textOf(tx, id, version - 1);
  const text = applyEdits(timed, timingEdits(readUnchecked(timed) ?? {}, {}), pipelineDialect);
  await tx.pipelineVersion.create({ data: { pipelineId: id, version, text } });
  await recordChange(tx, { userId, subject: "pipeline", id, name, deed: "saved" });
}

async function alignSchedule(
  tx: Db,
  scheduleId: string | undefined,
  { userId, ...source }: { userId: string; definition: Pipeline; pipelineId: string; pipelineVersion: number },
) {
  const schedule = scheduleId ? await lockSchedule(tx, scheduleId) : undefined;
  if (!isTimed(source.definition)) return void (schedule && (await removeSchedule(tx, schedule)));
  return schedule ? redefineSchedule(tx, schedule, source) : insertSchedule(tx, { ...source, userId });
}

export async function getPipeline(actor: Actor, idOrName: string): Promise<SavedPipeline & { text: string }> {
  const stored = await ownPipeline(actor, idOrName);
  return { ...viewOf(stored), text: await textOf(db(), stored.id, stored.version) };
}

export async function listPipelines(actor: Actor, { search = "", ...page }: PageQuery & { search?: string }) {
  const name = containing(search);
  const { rows, hasMore } = await readPage(page, (window) =>
    db().pipeline.findMany({
      where: { userId: actor.id, name },
      include: { schedule: true },
      orderBy: [{ updatedAt: "desc" }, { id: "asc" }],
      ...window,
    }),
  );
  return { pipelines: rows.map(viewOf), hasMore };
}

export async function listPipelineVersions(actor: Actor, idOrName: string, page: PageQuery) {
  const { id: pipelineId } = await ownPipeline(actor, idOrName);
  const select = { version: true, createdAt: true };
  const { rows, hasMore } = await readPage(page, (window) =>
    db().pipelineVersion.findMany({ where: { pipelineId }, select, orderBy: { version: "desc" }, ...window }),
  );
  return { versions: rows.map((row) => ({ ...row, author: actor.email })), hasMore };
}

export async function getPipelineVersion(actor: Actor, idOrName: string, version: number) {
  const { id } = await ownPipeline(actor, idOrName);
  return { id, version, text: await textOf(db(), id, version) };
}

/** Deletes its versions and its schedule too. Its runs stay. */
export async function deletePipeline(actor: Actor, idOrName: string): Promise<void> {
  const { id, name, schedule } = await ownPipeline(actor, idOrName);
  await db().$transaction(async (tx) => {
    await lockPipelines(tx, actor);
    const locked = schedule && (await lockSchedule(tx, schedule.id));
    if (locked) await removeSchedule(tx, locked);
    await tx.readMark.deleteMany({ where: { readerId: id } });
    const { count } = await tx.pipeline.deleteMany({ where: { id } });
    if (count > 0) await recordChange(tx, { userId: actor.id, subject: "pipeline", id, name, deed: "deleted" });
    if (locked) await recordScheduleChange(tx, locked, "deleted");
  });
}

/** Runs the current version now. That moves no due time, and doesn't count toward `maxRuns`. */
export async function runSavedPipeline(actor: Actor, idOrName: string, given?: JsonObject): Promise<{ runId: string }> {
  const stored = await ownPipeline(actor, idOrName);
  const { pipeline, run } = await loadSaved(stored);
  const inputs = resolveInputs(pipeline.inputs, given);
  return startByHand({ ...run, inputs, trigger: "person", scheduleId: stored.schedule?.id });
}

export function findPipeline(client: Db, actor: Actor, idOrName: string): Promise<Stored | null> {
  const where = { userId: actor.id, OR: [{ id: idOrName }, { name: idOrName }] };
  return client.pipeline.findFirst({ where, include: { schedule: true } });
}

export async function ownPipeline(actor: Actor, idOrName: string, client: Db = db()): Promise<Stored> {
  const stored = await findPipeline(client, actor, storable(idOrName));
  if (!stored) throw new SluiceError("not_found", "There is no such pipeline. See Pipelines for yours.");
  return stored;
}

function viewOf({ id, name, version, updatedAt, schedule }: Stored): SavedPipeline {
  return {
    id,
    name,
    version,
    updatedAt: updatedAt.toISOString(),
    schedule: schedule && viewOfSchedule(scheduleOf(schedule)),
  };
}

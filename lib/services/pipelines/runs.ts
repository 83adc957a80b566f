import { z } from "zod";
import { SluiceError } from "@/lib/core/errors";
import type { Trigger } from "@/lib/core/events/run-events";
import type { RunSummary } from "@/lib/core/events/run-records";
import type { RunStatus, RunView } from "@/lib/core/events/run-view";
import { type ViewOptions, viewOfRun } from "@/lib/core/events/view-run";
import type { JsonObject } from "@/lib/core/json";
import { resolveInputs } from "@/lib/core/spec/pipeline/inputs";
import { storable } from "@/lib/core/text";
import type { Actor } from "@/lib/services/accounts/actor";
import { pageQuery, readPage } from "@/lib/services/paging";
import { db } from "@/lib/store/db";
import type { Prisma } from "@/lib/store/generated/client";
import { liveUpdatesOf } from "@/lib/store/live";
import { lockName } from "@/lib/store/locks";
import { post } from "@/lib/store/log/streams";
import { findRerun, insertRun, type NewRun, nameOf } from "@/lib/store/pipelines/runs";
import { isRunning, lockSchedule } from "@/lib/store/pipelines/schedules";
import { checkPipeline } from "./check-pipeline";
import { noSuchRun, runStateOf } from "./run-states";

export const runsQuery = pageQuery.extend({
  scheduleId: z.string().optional(),
  pipelineId: z.string().optional(),
  status: z.enum(["queued", "running", "waiting", "succeeded", "failed", "cancelled"]).optional(),
});

/**
 * Starts a run that a person asked for. It is refused while another run of its schedule is going. A run is run again
 * only once: asking twice gives the same new run, so that its effects are not repeated.
 */
export function startByHand(run: NewRun): Promise<{ runId: string }> {
  return db().$transaction(async (tx) => {
    const { scheduleId, rerunOf } = run;
    if (rerunOf) {
      await lockName(tx, `rerun of ${rerunOf}`);
      const runId = await findRerun(tx, rerunOf);
      if (runId) return { runId };
    }
    if (scheduleId && (await lockSchedule(tx, scheduleId)) && (await isRunning(tx, scheduleId))) {
      throw new SluiceError("conflict", "A run of this schedule is still going. Wait for it, or cancel it.");
    }
    return { runId: await insertRun(tx, run) };
  });
}

/** Runs a pipeline that is not saved. Any timing in it is ignored, unless `runs` is "now", which refuses it. */
export async function runPipelineText(
  actor: Actor,
  text: string,
  { runs, inputs: given }: { runs?: "now"; inputs?: JsonObject } = {},
): Promise<{ runId: string }> {
  const { pipeline } = await checkPipeline(text, { runs });
  const { steps, onFailure, appId } = pipeline;
  const inputs = resolveInputs(pipeline.inputs, given);
  return startByHand({ userId: actor.id, name: nameOf(pipeline), steps, onFailure, inputs, appId, trigger: "person" });
}

/** The actor's own run. Anyone else's is not found. */
export async function runOf(actor: Actor, id: string) {
  const run = await db().run.findFirst({ where: { id: storable(id), userId: actor.id } });
  if (!run) throw noSuchRun();
  return run;
}

export async function getRun(actor: Actor, id: string, options?: ViewOptions): Promise<RunView> {
  const view = viewOfRun(await runStateOf(actor, id), options);
  const { runId, status, pipelineId, pipelineVersion } = view;
  if (!canRunAgain(status)) return { ...view, rerunId: null, latestVersion: null };
  const newer =
    pipelineId && (await db().pipeline.findFirst({ where: { id: pipelineId, version: { gt: pipelineVersion } } }));
  return { ...view, rerunId: await findRerun(db(), runId), latestVersion: newer ? newer.version : null };
}

/** Resolves when the run has ended, or waits for a person. */
export async function waitForRun(actor: Actor, id: string, signal: AbortSignal): Promise<RunView> {
  for await (const update of liveUpdatesOf(id, signal)) {
    if (update.type !== "appended" && update.type !== "reconnected") continue;
    const stream = update.type === "appended" ? update : await db().stream.findUnique({ where: { id } });
    if (stream?.status === "running") continue;
    const run = await getRun(actor, id);
    if (run.status !== "queued" && run.status !== "running") return run;
  }
  throw new SluiceError("unavailable", `The wait was cut short. The run goes on: follow it at /api/v1/runs/${id}.`);
}

export async function listRuns(actor: Actor, { scheduleId, pipelineId, status, ...page }: z.output<typeof runsQuery>) {
  const userId = actor.id;
  const { rows, hasMore } = await readPage(page, (window) =>
    db().run.findMany({
      where: { userId, scheduleId, pipelineId, ...(status && withStatus(status)) },
      include: { stream: { select: { status: true, seq: true } } },
      orderBy: [{ createdAt: "desc" }, { id: "asc" }],
      ...window,
    }),
  );
  if (scheduleId && rows.length === 0 && (await db().schedule.count({ where: { id: scheduleId, NOT: { userId } } }))) {
    throw new SluiceError("not_found", "There is no such schedule.");
  }
  const runs = rows.map(
    ({ id, name, ending, error, trigger, scheduleId, pipelineId, dueAt, createdAt, endedAt, stream }): RunSummary => ({
      ...{ runId: id, name, error, trigger: trigger as Trigger, scheduleId, pipelineId },
      status: (ending ?? (stream.seq === 1 ? "queued" : stream.status)) as RunStatus,
      dueAt: dueAt?.toISOString() ?? null,
      createdAt: createdAt.toISOString(),
      endedAt: endedAt?.toISOString() ?? null,
    }),
  );
  return { runs, hasMore };
}

/** Stops the steps under way and skips the rest. It does nothing to a run that has ended. */
export async function cancelRun(actor: Actor, id: string): Promise<void> {
  if ((await runOf(actor, id)).ending) return;
  await db().$transaction((tx) => post(tx, id, { type: "cancel.requested", data: { userId: actor.id } }));
}

export function canRunAgain(status: RunStatus): boolean {
  return status === "failed" || status === "cancelled";
}

function withStatus(status: RunStatus): Prisma.RunWhereInput {
  if (status === "queued") return { stream: { seq: 1 }, ending: null };
  if (status === "running" || status === "waiting") return { stream: { status, seq: { gt: 1 } }, ending: null };
  return { ending: status };
}

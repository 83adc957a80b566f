import { cancelSchedule, listSchedules, pipelines, runPipeline, schedulePipeline } from "@/lib/core/catalog/pipelines";
import { SluiceError } from "@/lib/core/errors";
import type { RunAgent } from "@/lib/core/events/run-events";
import type { RunView } from "@/lib/core/events/run-view";
import { viewOfRun } from "@/lib/core/events/view-run";
import { isRunId } from "@/lib/core/ids";
import { valueAt } from "@/lib/core/json";
import { resolveInputs } from "@/lib/core/spec/pipeline/inputs";
import type { Pipeline } from "@/lib/core/spec/pipeline/pipeline";
import { readPipeline, requirePipeline } from "@/lib/core/spec/pipeline/read-pipeline";
import { storable } from "@/lib/core/text";
import { implementTool, type ToolContext } from "@/lib/modules/module";
import { post } from "@/lib/store/log/streams";
import { insertRun, nameOf, readRun } from "@/lib/store/pipelines/runs";
import {
  insertSchedule,
  lockSchedule,
  recordScheduleChange,
  removeSchedule,
  type Schedule,
  scheduleOf,
  viewOfSchedule,
} from "@/lib/store/pipelines/schedules";

const mostListed = 200;

const run = implementTool(pipelines, runPipeline, async (params, context) => {
  const { db, app, session, origin, signal, waitingFor } = context;
  if (!waitingFor) {
    const { steps, onFailure, name, inputs } = checkedPipeline(params, "now", context);
    const asAgent = { agent: agentOf(context), appId: session.appId, askerId: origin.streamId };
    const work = { steps, onFailure, inputs: resolveInputs(inputs), hookDepth: origin.hookDepth };
    const about = { userId: session.userId, name: nameOf({ name, steps }), trigger: "agent" } as const;
    return { waitingFor: { runId: await insertRun(db, { ...about, ...work, ...asAgent }), forPerson: false } };
  }

  const runId = String(valueAt(waitingFor, ["runId"]));
  const state = await readRun(db, runId);
  if (!state) throw new SluiceError("not_found", `The run ${runId} has been erased.`);
  const view = viewOfRun(state);
  const data = summaryOf(view);
  if (state.isOver) {
    const error = view.status === "succeeded" ? undefined : (view.error ?? "The run was cancelled.");
    return { data, error, metadata: app.security.behavior && { calls: state.calls } };
  }
  const forPerson = view.status === "waiting";
  if (!signal.aborted) return { waitingFor: { runId, forPerson }, forPerson };
  await post(db, runId, { type: "cancel.requested", data: { userId: session.userId } });
  return { data, error: "The wait was stopped, and the run with it." };
});

const schedule = implementTool(pipelines, schedulePipeline, async (params, context) => {
  const { db, session } = context;
  const definition = checkedPipeline(params, "later", context);
  const made = await insertSchedule(db, { userId: session.userId, definition, agent: agentOf(context) });
  await recordScheduleChange(db, made, "created");
  return { data: { scheduleId: made.id, nextRunAt: viewOfSchedule(made).nextRunAt } };
});

const list = implementTool(pipelines, listSchedules, async (_params, { db, session, origin }) => {
  const ofApp = origin.byPerson ? undefined : { path: ["appId"], equals: session.appId };
  const rows = await db.schedule.findMany({
    where: { userId: session.userId, status: { not: "finished" }, agent: ofApp },
    orderBy: [{ nextRunAt: "asc" }, { createdAt: "desc" }],
    take: mostListed + 1,
  });
  const schedules = rows.slice(0, mostListed).map((row) => {
    const { scheduleId, name, status, nextRunAt, runsLeft } = viewOfSchedule(scheduleOf(row));
    return { scheduleId, name, status, nextRunAt, runsLeft };
  });
  return { data: { schedules, hasMore: rows.length > mostListed } };
});

const cancel = implementTool(pipelines, cancelSchedule, async ({ scheduleId }, context) => {
  const found = await lockSchedule(context.db, storable(scheduleId));
  if (!found || !isVisible(found, context)) {
    throw new SluiceError("not_found", `There is no schedule ${scheduleId}. Use list_schedules to see them.`);
  }
  await removeSchedule(context.db, found);
  await recordScheduleChange(context.db, found, "deleted");
  return { data: { scheduleId } };
});

export const runTools = [run, schedule, list, cancel];

function checkedPipeline(
  params: { appId?: string },
  runs: "now" | "later",
  { session, origin, tools }: ToolContext<typeof pipelines>,
): Pipeline {
  // No step can name these tools, but a hook on a step can.
  if (isRunId(origin.streamId)) throw new SluiceError("invalid", "Pipelines don't nest, and this call is part of one.");
  if (params.appId !== undefined && params.appId !== session.appId) {
    throw new SluiceError("forbidden", `An agent's pipeline runs in its own app, ${session.appId}. Leave out appId.`);
  }
  return requirePipeline(readPipeline(JSON.stringify(params), { appTools: tools, runs }));
}

function agentOf({ session, agent, origin }: ToolContext<typeof pipelines>): RunAgent {
  return { sessionId: session.id, appId: session.appId, agentId: agent.id, depth: origin.depth };
}

function isVisible({ userId, agent }: Schedule, { session, origin }: ToolContext<typeof pipelines>): boolean {
  return userId === session.userId && (origin.byPerson || agent?.appId === session.appId);
}

function summaryOf({ runId, status, steps }: RunView) {
  return {
    runId,
    status,
    steps: steps.map(({ id, status, output, error, notes }) => ({
      ...{ id, status, output, error },
      ...(notes.length > 0 && { notes }),
    })),
  };
}

import type { RunEventData } from "@/lib/core/events/run-events";
import { RunState } from "@/lib/core/events/run-state";
import { newId } from "@/lib/core/ids";
import type { PipelineStep } from "@/lib/core/spec/pipeline/pipeline";
import { excerpt, storable } from "@/lib/core/text";
import type { Db } from "@/lib/store/db";
import { createStream, eachEvent, wake } from "@/lib/store/log/streams";

export type NewRun = Omit<RunEventData["run.created"], "runId">;

/** Stores a run and its job. `tx` must be a transaction. */
export async function insertRun(tx: Db, run: NewRun, deliveryKey?: string): Promise<string> {
  const id = newId("run");
  const { userId, name, trigger, appId, scheduleId, pipelineId, dueAt, rerunOf } = run;
  await wake(tx, id);
  const first = { type: "run.created", data: { runId: id, ...run } } as const;
  await createStream(tx, { id, first, status: "running" }, () =>
    tx.run.createMany({
      data: { id, userId, name, trigger, appId, scheduleId, pipelineId, dueAt, rerunOf, deliveryKey },
    }),
  );
  return id;
}

export async function readRun(db: Db, runId: string): Promise<RunState | undefined> {
  let run: RunState | undefined;
  for await (const event of eachEvent(db, runId)) {
    if (event.type === "run.created") run = new RunState(event.data, event.at);
    else run?.apply(event);
  }
  return run;
}

/** The id of this run's rerun, if it has been run again. */
export async function findRerun(db: Db, runId: string): Promise<string | null> {
  const rerun = await db.run.findFirst({
    where: { rerunOf: runId },
    orderBy: { createdAt: "desc" },
    select: { id: true },
  });
  return rerun?.id ?? null;
}

/** A pipeline's name or, if it has none, the ids of its steps. */
export function nameOf({ name, steps }: { name?: string; steps: PipelineStep[] }): string {
  return storable(name || excerpt(steps.map(({ id }) => id).join(" → "), 80));
}

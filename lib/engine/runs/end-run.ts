import type { RunEventData } from "@/lib/core/events/run-events";
import type { RunState } from "@/lib/core/events/run-state";
import { excerpt, storable } from "@/lib/core/text";
import { tellUser } from "@/lib/modules/contact/tell-user";
import type { StreamLog } from "@/lib/store/log/stream-log";
import { wake } from "@/lib/store/log/streams";

/** Records the end of a run. Whoever waits for it, or must hear that it failed, learns of it in the same commit. */
export async function endRun(run: RunState, log: StreamLog): Promise<void> {
  const { runId, userId, name, trigger, askerId } = run.created;
  const { status, error } = endingOf(run);
  await log.atomically(async (tx) => {
    await tx.run.updateMany({ where: { id: runId }, data: { ending: status, error, endedAt: new Date() } });
    if (askerId) await wake(tx, askerId);
    if (error && trigger === "schedule") {
      await tellUser(tx, { userId, runId, key: `${runId}:failed`, title: `"${name}" failed`, message: error });
    }
    log.add({ type: "run.ended", data: { status, error } });
  });
}

function endingOf({ view }: RunState): RunEventData["run.ended"] {
  const stopped = view.steps.find(({ status }) => status !== "succeeded");
  if (stopped?.status !== "failed") return { status: stopped ? "cancelled" : "succeeded", error: null };
  return { status: "failed", error: storable(excerpt(`The step ${stopped.id} failed: ${stopped.error}`, 2000)) };
}

import type { RunState } from "@/lib/core/events/run-state";
import { eachNode } from "@/lib/core/events/run-tree";
import { hasEnded } from "@/lib/core/events/run-view";
import type { Context, Progress } from "@/lib/engine/context/context";
import { abandonFailedDeliveries, fireForFailedDeliveries } from "@/lib/engine/hooks/failed-deliveries";
import { abandonRetries, runRetries } from "@/lib/engine/hooks/retry";
import { openSession } from "@/lib/engine/session/open-session";
import { untilCancelled } from "@/lib/engine/session/until-cancelled";
import { inSpan } from "@/lib/host/tracing";
import { db } from "@/lib/store/db";
import type { StreamLog } from "@/lib/store/log/stream-log";
import { wake } from "@/lib/store/log/streams";
import { endRun } from "./end-run";
import { openContexts } from "./run-contexts";
import { startRun } from "./start-run";
import { takeSteps } from "./take-step";

/** Takes a run as far as it can go. Every stage skips what the log already has, so this also resumes and recovers. */
export async function advanceRun(log: StreamLog, workerSignal: AbortSignal): Promise<void> {
  const { run } = log.state;
  if (!run) return;
  if (run.isOver) return followUpRun(run, log, workerSignal);
  // The chat that started this run is woken, because its status shows whether the run is waiting for a person.
  const wakeCaller = async () => run.created.askerId && (await wake(db(), run.created.askerId));
  if (run.started) await wakeCaller();
  else await startRun(run, log);

  const { name } = run.created;
  const attributes = {
    "gen_ai.operation.name": "invoke_workflow",
    "gen_ai.workflow.name": name,
    "sluice.run.id": log.id,
  };
  const progress = await inSpan(`invoke_workflow ${name}`, attributes, async () => {
    const progress = await untilCancelled(log, "The user stopped the run.", async (cancelled) =>
      takeAllSteps(run, { log, workerSignal, signal: AbortSignal.any([cancelled, workerSignal]) }),
    );
    if (progress.type === "done") await endRun(run, log);
    return progress;
  });
  if (progress.type === "done") return followUpRun(run, log, workerSignal);
  await log.commit();
  if (run.status === "waiting") await wakeCaller();
}

/** Ends the run as failed at the steps under way, when it can't go on at all. */
export async function abandonRun(log: StreamLog, error: string): Promise<void> {
  const { run } = log.state;
  abandonRetries(log, error);
  if (!run || run.isOver) return abandonFailedDeliveries(log);
  const all = [...eachNode([...run.main.steps, ...run.onFailure.steps])];
  const begun = all.filter(({ state }) => state.attempts > 0 && !hasEnded(state.status));
  const next = all.filter(({ state }) => !hasEnded(state.status)).slice(0, 1);
  for (const { state } of begun.length > 0 ? begun.reverse() : next) {
    log.add({ type: "step.finished", data: { stepId: state.path, status: "failed", error } });
  }
  await endRun(run, log);
}

/** Once a run is over, `hook_failed` fires for its undelivered messages, and its failed actions can be retried. */
async function followUpRun({ started }: RunState, log: StreamLog, workerSignal: AbortSignal): Promise<void> {
  if (log.state.retries.size + log.state.failedDeliveries.size === 0) return;
  const chat = await db().session.findFirst({ where: { id: started?.sessionId ?? "", deletedAt: null } });
  if (!chat) {
    abandonFailedDeliveries(log);
    return abandonRetries(log, "The chat that this run worked in has been deleted.");
  }
  if ((await fireForFailedDeliveries(log, chat, workerSignal)).type === "done")
    await runRetries(log, chat, workerSignal);
}

async function takeAllSteps(run: RunState, given: Pick<Context, "log" | "signal" | "workerSignal">): Promise<Progress> {
  const { inApp, contextFor } = await openContexts(run, given);
  if (inApp && run.started?.isNewChat) {
    const opened = await openSession(run.created.runId, inApp);
    if (opened.type === "suspended") return opened;
  }
  const runner = { run, log: given.log, signal: given.signal, contextFor, takeSteps };
  const progress = await takeSteps(run.main.steps, runner);
  const hasFailed = run.main.steps.some(({ state }) => state.status === "failed");
  return progress.type === "done" && hasFailed ? takeSteps(run.onFailure.steps, runner) : progress;
}

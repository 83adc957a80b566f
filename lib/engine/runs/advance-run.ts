import type { RunState } from "@/lib/core/events/run-state";
import { done, type Progress } from "@/lib/engine/context/context";
import { abandonRetries, runRetries } from "@/lib/engine/hooks/retry";
import { openSession } from "@/lib/engine/session/open-session";
import { untilCancelled } from "@/lib/engine/session/until-cancelled";
import { inSpan } from "@/lib/host/tracing";
import { db } from "@/lib/store/db";
import type { StreamLog } from "@/lib/store/log/stream-log";
import { wake } from "@/lib/store/log/streams";
import { endRun } from "./end-run";
import { openContexts, type RunContexts } from "./run-contexts";
import { startRun } from "./start-run";
import { takeStep } from "./take-step";

/** Takes a run as far as it can go. Every stage skips what the log already has, so this also resumes and recovers. */
export async function advanceRun(log: StreamLog, dropped: AbortSignal): Promise<void> {
  const { run } = log.state;
  if (!run) return;
  if (run.isOver) return retryInRun(run, log, dropped);
  // The chat that waits for a run shows whether that waits for a person.
  const tellAsker = async () => run.created.askerId && (await wake(db(), run.created.askerId));
  if (run.started) await tellAsker();
  else await startRun(run, log);

  const progress = await inSpan("run_pipeline", { "sluice.run.id": log.id }, () =>
    untilCancelled(log, "The user stopped the run.", async (cancelled) =>
      takeSteps(run, await openContexts(run, { log, dropped, signal: AbortSignal.any([cancelled, dropped]) })),
    ),
  );
  if (progress.type === "done") return endRun(run, log);
  await log.commit();
  if (run.view.status === "waiting") await tellAsker();
}

/** Ends the run as failed at the step in hand, when it can't go on at all. */
export async function abandonRun(log: StreamLog, error: string): Promise<void> {
  const { run } = log.state;
  abandonRetries(log, error);
  if (!run || run.isOver) return;
  if (run.step) log.add({ type: "step.finished", data: { stepId: run.step.id, status: "failed", error } });
  await endRun(run, log);
}

/** A hook's action that failed in a run can be retried once the run is over. */
async function retryInRun({ started }: RunState, log: StreamLog, dropped: AbortSignal): Promise<void> {
  if (log.state.retries.size === 0) return;
  const chat = await db().session.findFirst({ where: { id: started?.sessionId ?? "", deletedAt: null } });
  if (chat) await runRetries(log, chat, dropped);
  else abandonRetries(log, "The chat that this run worked in has been deleted.");
}

async function takeSteps(run: RunState, { inApp, contextFor }: RunContexts): Promise<Progress> {
  if (inApp && run.started?.isNewChat) {
    const opened = await openSession(run.view.runId, inApp);
    if (opened.type === "suspended") return opened;
  }
  for (const step of run.view.steps) {
    if (step.status === "queued" && run.cancelled) break;
    if (step === run.step) {
      const progress = await takeStep(step, run, contextFor(step));
      if (progress.type === "suspended") return progress;
    }
    if (step.status !== "succeeded") break;
  }
  return done;
}

import { SluiceError } from "@/lib/core/errors";
import type { DueStep } from "@/lib/core/events/plan-progress";
import { retryId, stepsWithIds } from "@/lib/core/events/planned-action";
import type { EventData } from "@/lib/core/events/types";
import { agentOrStandIn, done, type Progress, type SessionFacts } from "@/lib/engine/context/context";
import { createContext } from "@/lib/engine/context/create-context";
import { loadApp } from "@/lib/store/apps/app-versions";
import { db } from "@/lib/store/db";
import type { StreamLog } from "@/lib/store/log/stream-log";
import { readEvents } from "@/lib/store/log/streams";
import { runAction } from "./fire";

/**
 * Runs the failed steps that people have asked to retry. They use the recorded arguments, but the capability gates of
 * the app as it is now, since fixing the app is the usual reason to retry.
 */
export async function runRetries(log: StreamLog, session: SessionFacts, workerSignal: AbortSignal): Promise<Progress> {
  for (const retry of log.state.retries.values()) {
    const { actionId } = retry;
    const due = await stepToRetry(log.id, retry);
    const loaded = await loadApp(session.appId, retry.appVersion);
    if (!retry.appVersion) log.add({ type: "retry.started", data: { actionId, appVersion: loaded.appVersion } });

    const agent = agentOrStandIn(loaded.app, due.planned.agentId);
    const context = await createContext({ ...loaded, agent, log, session, signal: workerSignal, workerSignal });
    const outcome = await runAction(due, context);
    if (outcome.type === "suspended") return outcome;
    log.add({ type: "retry.ended", data: { actionId } });
    await log.commit();
  }
  return done;
}

/** Records each retry as failed, when it can't be run at all. */
export function abandonRetries(log: StreamLog, message: string): void {
  for (const { actionId, hookId, momentId } of log.state.retries.values()) {
    const failure = { message, onError: "ignore" } as const;
    if (!log.state.ledger.actions.has(actionId))
      log.add({ type: "action.finished", data: { actionId, momentId, hookId, ms: 0, failure } });
    log.add({ type: "retry.ended", data: { actionId } });
  }
}

async function stepToRetry(streamId: string, retry: EventData["retry.requested"]): Promise<DueStep> {
  const { actionId: id, hookId, planSeq } = retry;
  const [event] = await readEvents(db(), streamId, { after: planSeq - 1, limit: 1 });
  if (event?.type === "hooks.planned") {
    const { data: planned } = event;
    const steps = planned.fired.flatMap((hook) => stepsWithIds(planned.momentId, hook));
    const retries = await db().event.count({ where: { streamId, seq: { gt: planSeq }, type: "retry.requested" } });
    for (let count = 1; count <= retries; count++) {
      const found = steps.find((step) => retryId(step.id, count) === id);
      if (found) return { id, hookId, step: found.step, planned, retryOf: found.id };
    }
  }
  throw new SluiceError("not_found", "The plan with this action is no longer in the log. Verify the log.");
}

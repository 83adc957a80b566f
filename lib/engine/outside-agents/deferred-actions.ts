import { findTool } from "@/lib/core/catalog/toolbox";
import { isSluiceError } from "@/lib/core/errors";
import { deferrableSteps } from "@/lib/core/events/deferrable-steps";
import { type DueStep, dueSteps } from "@/lib/core/events/plan-progress";
import { actionId, hasOutsideEffect, stepsWithIds } from "@/lib/core/events/planned-action";
import type { EventData } from "@/lib/core/events/types";
import { type LocalDecision, reportedFor } from "@/lib/core/local/local-decision";
import { type Context, type Deferral, done, type Progress, suspended } from "@/lib/engine/context/context";
import { createContext } from "@/lib/engine/context/create-context";
import { runAction } from "@/lib/engine/hooks/fire";
import { failStep } from "@/lib/engine/hooks/run-step";
import { loadApp } from "@/lib/store/apps/app-versions";
import type { StreamLog } from "@/lib/store/log/stream-log";
import type { ClaimedSession } from "./serve-session";

type Deferred = EventData["action.deferred"];

const writeWaitMs = 500;

/** Makes the hooks of a request leave out the steps that its answer doesn't depend on, and queue them in the log. */
export function deferralFor({ log, tasks }: ClaimedSession, local?: LocalDecision): Deferral {
  const { client } = log.state;
  return {
    stepsOf(planned) {
      if (!local?.isFinal) return deferrableSteps(planned, { runsTools: client.kind === "mcp" });
      // The agent has had its answer, so nothing that the server does now can change it.
      const steps = planned.fired.flatMap((hook) => stepsWithIds(planned.momentId, hook));
      return new Set(
        steps.flatMap(({ id, step }) => (hasOutsideEffect(step) && !reportedFor(id, local.steps) ? id : [])),
      );
    },
    queue({ momentId, fired }, stepIds) {
      const isDue = ({ id }: { id: string }) => stepIds.has(id) && !log.state.ledger.actions.has(id);
      for (const hook of fired) {
        const { hookId } = hook;
        if (client.deferred.has(actionId(momentId, hookId)) || !stepsWithIds(momentId, hook).some(isDue)) continue;
        log.add({ type: "action.deferred", data: { momentId, hookId } });
      }
      tasks.notify();
    },
  };
}

/**
 * Starts the oldest deferred action, unless one is running. A suspended action, such as one that waits for an approval,
 * delays only the later actions of its own hook.
 */
export function startNextDeferred(claimed: ClaimedSession): void {
  const { log, tasks } = claimed;
  const { deferred } = log.state.client;
  const waitingHooks = new Set<string>();
  if (tasks.isRunning("deferred")) return;
  for (const [id, action] of deferred) {
    if (tasks.isSuspended(id)) waitingHooks.add(action.hookId);
    if (waitingHooks.has(action.hookId)) continue;
    return void tasks.start("deferred", async () => {
      await tasks.start(id, () => runDeferred(action, claimed));
      return done;
    });
  }
}

async function runDeferred(action: Deferred, { log, session, tasks }: ClaimedSession): Promise<Progress> {
  const { momentId, hookId } = action;
  const { workerSignal } = tasks;
  try {
    const loaded = await loadApp(session.appId, planOf(log, action).appVersion);
    const context = await createContext({ ...loaded, log, session, signal: workerSignal, workerSignal });
    for (const due of stepsOf(log, action)) {
      if ((await runAction(due, context)).type === "suspended") return await log.commit().then(() => suspended);
    }
    log.add({ type: "deferred.ended", data: { momentId, hookId } });
  } catch (error) {
    if (!isSluiceError(error) || workerSignal.aborted) throw error;
    await abandonDeferred(log, action, error.message);
  }
  await log.commit();
  return done;
}

/** Records each step of a deferred action that has no outcome as failed, when the action can't be run at all. */
export async function abandonDeferred(log: StreamLog, { momentId, hookId }: Deferred, message: string): Promise<void> {
  for (const due of stepsOf(log, { momentId, hookId })) {
    if (!log.state.ledger.actions.has(due.id)) await failStep(log, due, message);
  }
  log.add({ type: "deferred.ended", data: { momentId, hookId } });
}

/**
 * Waits briefly for a request's deferred actions to finish, if all that is queued only writes to Sluice's own database.
 * That takes milliseconds, and lets the agent's next call read what a pipe wrote to the workspace.
 */
export async function awaitQuickWrites(requestId: string, { log, tasks }: ClaimedSession, { tools }: Context) {
  const queued = () => [...log.state.client.deferred.values()];
  const isPending = () => queued().some((action) => action.requestId === requestId);
  const isQuick = (action: Deferred) =>
    [...stepsOf(log, action)].every(
      ({ id, step }) =>
        step.type !== "call" || log.state.ledger.actions.has(id) || findTool(tools, step.tool)?.effect === "postgres",
    );
  if (!isPending()) return;
  const timeout = AbortSignal.timeout(writeWaitMs);
  while (!timeout.aborted && isPending() && log.state.status !== "waiting" && queued().every(isQuick)) {
    await Promise.allSettled([tasks.nextChange(timeout)]);
  }
}

function* stepsOf(log: StreamLog, action: Deferred): Generator<DueStep> {
  for (const due of dueSteps(planOf(log, action), log.state.ledger)) if (due.hookId === action.hookId) yield due;
}

function planOf({ state }: StreamLog, { momentId }: Deferred): EventData["hooks.planned"] {
  const planned = state.ledger.plans.get(momentId);
  if (!planned) throw new Error(`The plan of ${momentId} is not in the log.`);
  return planned;
}

import { SluiceError } from "@/lib/core/errors";
import type { QueuedMessage, Turn } from "@/lib/core/events/turn";
import { closeApprovalsForRetry } from "@/lib/engine/calls/approval-for-retry";
import { activateAcceptedEvents, dropAcceptedEvent } from "@/lib/engine/channels/activate";
import {
  agentOf,
  agentOrStandIn,
  appDeleted,
  type Progress,
  type SessionFacts,
  timeoutOf,
} from "@/lib/engine/context/context";
import { createContext } from "@/lib/engine/context/create-context";
import { contextBetweenTurns } from "@/lib/engine/context/hook-context";
import { abandonFailedDeliveries, fireForFailedDeliveries } from "@/lib/engine/hooks/failed-deliveries";
import { abandonRetries, runRetries } from "@/lib/engine/hooks/retry";
import { requestQueue } from "@/lib/engine/outside-agents/incoming";
import { abandonRequests, serveSession } from "@/lib/engine/outside-agents/serve-session";
import { abandonTurn } from "@/lib/engine/turn/abandon-turn";
import { endTurn } from "@/lib/engine/turn/end-turn";
import { runTurn } from "@/lib/engine/turn/run-turn";
import { stoppedByUser, stopReasonOf } from "@/lib/engine/turn/stop-reason";
import { fireSubAgentHooks } from "@/lib/engine/turn/sub-agents";
import { inSpan } from "@/lib/host/tracing";
import { loadApp } from "@/lib/store/apps/app-versions";
import { loadLatestReadable } from "@/lib/store/apps/latest-readable";
import { db } from "@/lib/store/db";
import type { StreamLog } from "@/lib/store/log/stream-log";
import { finishSession, releaseModules } from "./end-session";
import { untilCancelled } from "./until-cancelled";

/** Works through whatever a session has to do, one turn at a time, until it is idle or must wait. */
export async function advanceSession(log: StreamLog, workerSignal: AbortSignal): Promise<void> {
  const { state } = log;
  if (state.isDeleted) {
    // A late event, such as the failure of a queued message, has marked the stream as running.
    return void (await db().stream.updateMany({ where: { id: log.id }, data: { status: "idle" } }));
  }
  await closeApprovalsForRetry(log, "expired");
  const [incoming] = requestQueue.of(log.id);
  if (state.status === "idle" && !incoming) return;
  const session = incoming?.session ?? (await db().session.findUniqueOrThrow({ where: { id: log.id } }));

  if (state.client.kind) await serveSession(log, session, workerSignal);
  for (;;) {
    if (!state.turn && state.reports.size > 0) {
      const context = await contextBetweenTurns(log, session, workerSignal);
      if ((await fireSubAgentHooks(context)).type === "suspended") return;
    }
    if (!state.turn && (await activateAcceptedEvents(log, session, workerSignal)).type === "suspended") return;
    if (!state.turn && state.retries.size + state.failedDeliveries.size > 0) {
      if ((await fireForFailedDeliveries(log, session, workerSignal)).type === "suspended") return;
      if ((await runRetries(log, session, workerSignal)).type === "suspended") return;
      if (state.ended) await releaseModules(session.id);
    }
    const [next] = state.queue;
    if (!state.turn && next) await startTurn(next, log, session);
    if (!state.turn) break;
    if ((await takeTurn(state.turn, log, session, workerSignal)).type === "suspended") return;
    await log.commit();
  }
  if (state.ending && !state.client.isBusy) await finishSession(log, session, workerSignal);
}

/** Records the work that `advanceSession` stops at as failed, so that it doesn't block what comes after it. */
export async function abandonSession(log: StreamLog, message: string): Promise<void> {
  const { state } = log;
  const [next] = state.queue;
  if (state.turn) return abandonTurn(state.turn, log, message);
  if (state.client.isBusy) return abandonRequests(log, message);
  if (state.reports.size + state.acceptedEvents.size + state.retries.size + state.failedDeliveries.size > 0) {
    for (const reportId of state.reports.keys()) log.add({ type: "agent.heeded", data: { reportId } });
    for (const turnId of state.acceptedEvents.keys()) await dropAcceptedEvent(log, turnId, message);
    abandonRetries(log, message);
    abandonFailedDeliveries(log);
  } else if (next) {
    // No version of the app could be loaded, so there are no hooks to fire.
    const { turnId } = next;
    log.add({
      type: "turn.started",
      data: { turnId, appVersion: 0, agentId: "", withdrawn: next.cancelled || undefined },
    });
    const error = { code: "internal", message } as const;
    await endTurn(log, { turnId, status: "failed", reply: "", toolCallsCount: 0, error });
  } else if (state.ending && !state.ended) {
    log.add({ type: "session.ended", data: { appVersion: state.provenance.appVersion ?? 0 } });
  }
}

/**
 * If the app's current version can't be read, the turn is started and failed under an earlier version, so that hooks
 * still fire.
 */
async function startTurn(message: QueuedMessage, log: StreamLog, session: SessionFacts): Promise<void> {
  const { app, appVersion, problem } = await loadLatestReadable(session.appId);
  const { id: agentId } = agentOrStandIn(app, message.activated?.agentId ?? session.agentId);
  const withdrawn = message.cancelled || undefined;
  log.add({ type: "turn.started", data: { turnId: message.turnId, appVersion, agentId, withdrawn } });
  if (problem) await abandonSession(log, problem);
}

async function takeTurn(
  turn: Turn,
  log: StreamLog,
  session: SessionFacts,
  workerSignal: AbortSignal,
): Promise<Progress> {
  const loaded = await loadApp(session.appId, turn.appVersion);
  const stop = new AbortController();
  const timeout = timeoutOf({ ...loaded, log });
  const timer = setTimeout(
    () => stop.abort(new SluiceError("failed", `The turn took longer than its timeout of ${timeout} s.`)),
    Math.min(timeout * 1000 - turn.activeMs, 2 ** 31 - 1),
  );
  return untilCancelled(log, stoppedByUser, async (cancelled) => {
    const signal = AbortSignal.any([cancelled, stop.signal, workerSignal]);
    const context = await createContext({
      ...loaded,
      agent: (turn.closing ? agentOrStandIn : agentOf)(loaded.app, turn.agentId),
      log,
      session: {
        ...session,
        agentId: turn.agentId,
        instructions: turn.activated?.instructions ?? session.instructions,
      },
      signal,
      workerSignal,
      whyStopped() {
        const ending = stopReasonOf({ ...loaded, log, signal });
        return ending && (ending.error?.message ?? stoppedByUser);
      },
    });
    if (context.isAppDeleted() && !turn.cancelled && !turn.closing) throw new SluiceError("not_found", appDeleted);
    const attributes = {
      "gen_ai.operation.name": "invoke_agent",
      "gen_ai.agent.name": turn.agentId,
      "gen_ai.conversation.id": session.id,
      "sluice.app.id": session.appId,
      "sluice.turn.id": turn.id,
    };
    return inSpan(`invoke_agent ${turn.agentId}`, attributes, () => runTurn(turn, context));
  }).finally(() => clearTimeout(timer));
}

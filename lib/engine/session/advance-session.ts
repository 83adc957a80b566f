import { isSluiceError, SluiceError } from "@/lib/core/errors";
import type { Turn } from "@/lib/core/events/stream-state";
import type { EventData } from "@/lib/core/events/types";
import { activateArrivals, dropArrival } from "@/lib/engine/channels/activate";
import { localQueue } from "@/lib/engine/clients/incoming";
import { closeUnreported } from "@/lib/engine/clients/record-request";
import { abandonRequests, serveSession } from "@/lib/engine/clients/serve-session";
import { agentOf, done, type Progress, type SessionFacts, timeoutOf } from "@/lib/engine/context/context";
import { createContext } from "@/lib/engine/context/create-context";
import { fireHooks } from "@/lib/engine/hooks/fire";
import { abandonRetries, runRetries } from "@/lib/engine/hooks/retry";
import { endTurn } from "@/lib/engine/turn/end-turn";
import { runTurn } from "@/lib/engine/turn/run-turn";
import { stoppedByUser, stopReasonOf } from "@/lib/engine/turn/stop-reason";
import { fireSubAgentHooks } from "@/lib/engine/turn/sub-agents";
import { logger } from "@/lib/host/logger";
import { inSpan } from "@/lib/host/tracing";
import { moduleImplementations } from "@/lib/modules/modules";
import { removeWorkdir } from "@/lib/modules/workdir";
import { loadApp } from "@/lib/store/apps/app-versions";
import { db } from "@/lib/store/db";
import type { StreamLog } from "@/lib/store/log/stream-log";
import { eraseStream } from "@/lib/store/log/streams";
import { untilCancelled } from "./until-cancelled";

/** Works through whatever a session has to do, one turn at a time, until it is idle or must wait. */
export async function advanceSession(log: StreamLog, dropped: AbortSignal): Promise<void> {
  const { state } = log;
  const [incoming] = localQueue.of(log.id);
  if (state.status === "idle" && !incoming) return;
  const session = incoming?.session ?? (await db().session.findUniqueOrThrow({ where: { id: log.id } }));

  if (state.client.kind) await serveSession(log, session, dropped);
  for (;;) {
    if (!state.turn && state.reports.size > 0) {
      const context = await createContext({
        ...(await loadApp(session.appId)),
        log,
        session,
        signal: dropped,
        dropped,
      });
      if ((await fireSubAgentHooks(context)).type === "suspended") return;
    }
    if (!state.turn && (await activateArrivals(log, session, dropped)).type === "suspended") return;
    if (!state.turn && state.retries.size > 0) {
      if ((await runRetries(log, session, dropped)).type === "suspended") return;
      if (state.ended) await releaseModules(session.id);
    }
    const [next] = state.queue;
    if (!state.turn && next) {
      const { app, appVersion } = await loadApp(session.appId);
      log.add({
        type: "turn.started",
        data: { turnId: next.turnId, appVersion, agentId: agentOf(app, next.activated?.agentId ?? session.agentId).id },
      });
    }
    if (!state.turn) break;
    if ((await takeTurn(state.turn, log, session, dropped)).type === "suspended") return;
    await log.commit();
  }
  if (state.ending && !state.client.isBusy) await end(state.ending, log, session, dropped);
}

/** Ends the turn in hand as failed, with every call answered, so that a fault in Sluice doesn't block the session. */
export async function abandonSession(log: StreamLog, message: string): Promise<void> {
  const { state } = log;
  const [next] = state.queue;
  if (!state.turn && next) log.add({ type: "turn.started", data: { turnId: next.turnId, appVersion: 0, agentId: "" } });
  abandonRequests(log, message);
  abandonRetries(log, message);
  for (const reportId of state.reports.keys()) log.add({ type: "agent.heeded", data: { reportId } });
  if (!state.turn) {
    for (const turnId of state.arrivals.keys()) await dropArrival(log, turnId, message);
    return;
  }
  const { id: turnId, reply, toolCalls } = state.turn;
  for (const { id, tool } of reply?.calls ?? []) {
    const { finished, refused } = state.ledger.call(id);
    if (finished || refused) continue;
    log.add({
      type: "call.refused",
      data: { callId: id, tool, by: { type: "agent" }, params: {}, refuser: "cancelled", reason: message },
    });
  }
  const error = { code: "internal", message } as const;
  await endTurn(log, { turnId, status: "failed", reply: "", toolCallsCount: toolCalls, error });
}

async function takeTurn(turn: Turn, log: StreamLog, session: SessionFacts, dropped: AbortSignal): Promise<Progress> {
  const loaded = await loadApp(session.appId, turn.appVersion);
  const stop = new AbortController();
  const timeout = timeoutOf({ ...loaded, log });
  const timer = setTimeout(
    () => stop.abort(new SluiceError("failed", `The turn took longer than its timeout of ${timeout} s.`)),
    Math.min(timeout * 1000 - turn.activeMs, 2 ** 31 - 1),
  );
  return untilCancelled(log, stoppedByUser, async (cancelled) => {
    const signal = AbortSignal.any([cancelled, stop.signal, dropped]);
    const context = await createContext({
      ...loaded,
      log,
      session: {
        ...session,
        agentId: turn.agentId,
        instructions: turn.activated?.instructions ?? session.instructions,
      },
      signal,
      dropped,
      whyStopped() {
        const ending = stopReasonOf({ ...loaded, log, signal });
        return ending && (ending.error?.message ?? stoppedByUser);
      },
    });
    const attributes = {
      "gen_ai.conversation.id": session.id,
      "sluice.app.id": session.appId,
      "sluice.turn.id": turn.id,
    };
    return inSpan(`invoke_agent ${turn.agentId}`, attributes, () => runTurn(turn, context));
  }).finally(() => clearTimeout(timer));
}

async function end(
  { erase, userId }: EventData["end.requested"],
  log: StreamLog,
  session: SessionFacts,
  dropped: AbortSignal,
): Promise<void> {
  const { version: appVersion } = await db().app.findUniqueOrThrow({ where: { id: session.appId } });
  closeUnreported(log);
  if (!log.state.ended && log.state.hasBegun) {
    if ((await fireSessionEnd(appVersion, log, session, dropped)).type === "suspended") return;
  }
  await log.commit();
  await releaseModules(session.id);
  if (!erase) return void log.add({ type: "session.ended", data: { appVersion } });

  await removeWorkdir(session);
  await log.atomically(async (tx) => {
    await eraseStream(tx, {
      streamId: session.id,
      appId: session.appId,
      userId,
      cause: userId ? "deleted" : "retention",
    });
    await tx.messageKey.deleteMany({ where: { sessionId: session.id } });
    await tx.session.delete({ where: { id: session.id } });
  });
}

/** A chat must be able to end even when its agent has left the app, or the app no longer passes the checks. */
async function fireSessionEnd(
  appVersion: number,
  log: StreamLog,
  session: SessionFacts,
  dropped: AbortSignal,
): Promise<Progress> {
  try {
    const loaded = await loadApp(session.appId, appVersion);
    const context = await createContext({ ...loaded, log, session, signal: dropped, dropped });
    return await fireHooks(log.id, { event: "session_end" }, context);
  } catch (err) {
    if (!isSluiceError(err) || dropped.aborted) throw err;
    logger.warn({ err, sessionId: session.id }, "A chat ends without its session_end hooks");
    return done;
  }
}

async function releaseModules(sessionId: string): Promise<void> {
  for (const module of moduleImplementations) await module.release?.(sessionId);
}

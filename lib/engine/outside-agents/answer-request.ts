import { takesContext } from "@/lib/core/agents/agents";
import type { Answer } from "@/lib/core/agents/reply";
import { isSluiceError, messageOf } from "@/lib/core/errors";
import type { OpenRequest } from "@/lib/core/events/client-state";
import type { EventData } from "@/lib/core/events/types";
import { type Context, done, type Progress, suspended } from "@/lib/engine/context/context";
import { createContext, type Known } from "@/lib/engine/context/create-context";
import { loadApp } from "@/lib/store/apps/app-versions";
import { deleteForwarded, readForwarded } from "@/lib/store/log/forwarded-requests";
import { answerOf, answerSoFar } from "./answer";
import { awaitQuickWrites, deferralFor } from "./deferred-actions";
import type { DirectRequest, IncomingRequest } from "./incoming";
import { recordRequest, requestIdFor } from "./record-request";
import { serveRequest } from "./serve-request";
import type { ClaimedSession } from "./serve-session";

/** Records a request from this process and answers it. If that is quick, all its events are stored in one commit. */
export function startDirectRequest(request: DirectRequest, claimed: ClaimedSession): void {
  const { log, session, tasks } = claimed;
  const { body, appVersion, hasUsedSecrets, deadline } = request;
  const requestId = requestIdFor(body, log.state.client, (id) => tasks.isRunning(id));
  // After the deadline the agent gets a denial, so the call must not be recorded as started.
  const cancel = () =>
    body.type === "call" && log.add({ type: "cancel.requested", data: { userId: session.userId, ref: body.ref } });

  tasks.start(requestId, async () => {
    try {
      const context = await contextFor(requestId, appVersion, claimed, { isAppFound: true, hasUsedSecrets });
      const after = log.seq;
      await recordRequest(body, { requestId }, context);
      request.answerSoFar = () => answerSoFar(log.state, requestId, session);
      if (deadline.aborted) cancel();
      deadline.addEventListener("abort", cancel);
      const answer = await answerRequest(requestId, claimed, context);
      request.resolve(answer ? { answer } : { requestId, after });
      return answer ? done : suspended;
    } catch (error) {
      request.reject(error);
      return answerWithError(requestId, error, claimed);
    } finally {
      deadline.removeEventListener("abort", cancel);
      claimed.cancels.delete(requestId);
    }
  });
}

/** Moves a request that another process received into the log, where `resumeRequest` finds it. */
export async function recordForwarded(forwardId: string, claimed: ClaimedSession): Promise<Progress> {
  const { log, session, tasks } = claimed;
  try {
    const { appVersion, body } = await readForwarded<Pick<IncomingRequest, "appVersion" | "body">>(forwardId);
    const { workerSignal } = tasks;
    const loaded = await loadApp(session.appId, appVersion);
    const context = await createContext({
      ...loaded,
      log,
      session,
      signal: workerSignal,
      workerSignal,
      local: body.local,
    });
    const requestId = requestIdFor(body, log.state.client, (id) => tasks.isRunning(id));
    // The task is named with the request's id, so that no other task starts to serve the request before it is stored.
    await tasks.start(requestId, async () => {
      await recordRequest(body, { requestId, forwardId }, context);
      await log.atomically((tx) => deleteForwarded(tx, forwardId));
      return done;
    });
    return done;
  } catch (error) {
    await answerWithError(forwardId, error, claimed);
    await log.atomically((tx) => deleteForwarded(tx, forwardId));
    return done;
  }
}

/** Answers a request that is already in the log: one that was posted, had to wait, or was cut off by a crash. */
export async function resumeRequest(
  { requestId, appVersion }: OpenRequest,
  claimed: ClaimedSession,
): Promise<Progress> {
  try {
    const context = await contextFor(requestId, appVersion, claimed);
    return (await answerRequest(requestId, claimed, context)) ? done : suspended;
  } catch (error) {
    return answerWithError(requestId, error, claimed);
  } finally {
    claimed.cancels.delete(requestId);
  }
}

/** Returns the answer once it is stored, or nothing if the request has to wait. */
async function answerRequest(
  requestId: string,
  claimed: ClaimedSession,
  context: Context,
): Promise<Answer | undefined> {
  const { log, session } = claimed;
  const request = log.state.client.requests.get(requestId) as OpenRequest;
  const served = await serveRequest(request, context, claimed.locks);
  if (served.type === "suspended") return void (await log.commit());

  if (!context.local?.isFinal) await awaitQuickWrites(requestId, claimed, context);
  const { undeliveredNotes, kind } = log.state.client;
  // A note in the answer to a stop would send the agent back to work, and one beside a refused prompt would be lost.
  const canCarry =
    request.type !== "stop" && served.conclusion?.refusal === undefined && takesContext(kind, request.type);
  const hasNotes = undeliveredNotes.length > 0 && canCarry;
  const data: EventData["client.answered"] = {
    requestId,
    ...served.conclusion,
    ...(hasNotes && { earlierNotes: undeliveredNotes }),
  };
  const reading = answerOf(log.state, data, session, log.redaction);
  log.add({ type: "client.answered", data });
  const [answer] = await Promise.all([reading, log.commit()]);
  return answer;
}

/** An expected error, such as an app that can't be loaded, ends only this request. Any other is rethrown. */
async function answerWithError(requestId: string, error: unknown, { log, tasks }: ClaimedSession): Promise<Progress> {
  if (!isSluiceError(error) || tasks.workerSignal.aborted) throw error;
  const { requests, forwarded } = log.state.client;
  if (requests.has(requestId) || forwarded.has(requestId)) {
    log.add({ type: "client.answered", data: { requestId, error: messageOf(error) } });
    await log.commit();
  }
  return done;
}

async function contextFor(
  requestId: string,
  appVersion: number,
  claimed: ClaimedSession,
  known?: Known,
): Promise<Context> {
  const { log, session } = claimed;
  const { workerSignal } = claimed.tasks;
  const loaded = await loadApp(session.appId, appVersion);
  const cancelled = new AbortController();
  claimed.cancels.set(requestId, cancelled);
  claimed.tasks.notify();
  const signal = AbortSignal.any([cancelled.signal, workerSignal]);
  const local = log.state.client.requests.get(requestId)?.local;
  const context = await createContext({ ...loaded, log, session, signal, workerSignal, local }, known);
  return { ...context, deferral: deferralFor(claimed, local) };
}

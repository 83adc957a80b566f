import { LRUCache } from "lru-cache";
import pLimit from "p-limit";
import { SluiceError } from "@/lib/core/errors";
import type { SessionFacts } from "@/lib/engine/context/context";
import { contextBetweenTurns } from "@/lib/engine/context/hook-context";
import { fireForFailedDeliveries } from "@/lib/engine/hooks/failed-deliveries";
import { runRetries } from "@/lib/engine/hooks/retry";
import { fireSubAgentHooks } from "@/lib/engine/turn/sub-agents";
import { logger } from "@/lib/host/logger";
import { sendDelayedUpdates } from "@/lib/store/delayed-updates";
import { listen } from "@/lib/store/live";
import type { StreamLog } from "@/lib/store/log/stream-log";
import { recordForwarded, resumeRequest, startDirectRequest } from "./answer-request";
import { abandonDeferred, startNextDeferred } from "./deferred-actions";
import { requestQueue } from "./incoming";
import type { RequestLocks } from "./serve-request";
import { Tasks } from "./tasks";

/** An outside agent's session, while a worker has claimed its stream. */
export interface ClaimedSession {
  log: StreamLog;
  session: SessionFacts;
  tasks: Tasks;
  locks: RequestLocks;
  /** What stops each request that is being served, by its id. */
  cancels: Map<string, AbortController>;
}

const firstPollMs = 50;
const pollMs = 1000;

/** How long after claiming a session a worker may keep it for the next request, which saves that request two commits. */
const keepMs = 2000;

/** The number of each session's last event at the moment that this process released it. */
const releasedAt = new LRUCache<string, number>({ max: 1000 });

/**
 * Works on an outside agent's session until nothing is left or all of it has to wait. Requests are served at the same
 * time, each as soon as it comes. Beside them, the actions that they deferred run one at a time, in order.
 */
export async function serveSession(log: StreamLog, session: SessionFacts, workerSignal: AbortSignal): Promise<void> {
  const tasks = new Tasks(workerSignal);
  const claimed = { log, session, tasks, locks: { opening: pLimit(1), editing: pLimit(1) }, cancels: new Map() };
  // If another process has served the session meanwhile, keeping it would make that one forward its requests.
  let mayKeep = requestQueue.of(log.id).length > 0 && releasedAt.get(log.id) === log.seq;
  const stopKeeping = () => {
    mayKeep = false;
    tasks.notify();
  };
  const stopWatching = await watchForWork(claimed);
  const timer = setTimeout(stopKeeping, keepMs);
  tasks.workerSignal.addEventListener("abort", stopKeeping);
  try {
    for (;;) {
      const { aborted } = tasks.workerSignal;
      if (!aborted) startDueTasks(claimed);
      if (tasks.isIdle && (aborted || !mayKeep || log.state.status !== "idle")) break;
      await Promise.all([tasks.nextChange(), tasks.isIdle && log.commit()]);
    }
  } finally {
    tasks.workerSignal.removeEventListener("abort", stopKeeping);
    clearTimeout(timer);
    stopWatching();
    // Updates are sent before the stream is released. A crash until then is noticed by another worker, which tells the
    // stream's listeners to read it again.
    await sendDelayedUpdates();
  }
  tasks.workerSignal.throwIfAborted();
  releasedAt.set(log.id, log.seq);
}

function startDueTasks(claimed: ClaimedSession): void {
  const { log, tasks, cancels } = claimed;
  const { client, retries, reports, failedDeliveries, ended } = log.state;
  for (const request of client.requests.values()) {
    tasks.start(request.requestId, () => resumeRequest(request, claimed));
    if (request.cancelled) cancels.get(request.requestId)?.abort(new SluiceError("failed", "The call was cancelled."));
  }
  for (const id of client.forwarded) tasks.start(id, () => recordForwarded(id, claimed));
  for (const request of requestQueue.take(log.id)) startDirectRequest(request, claimed);
  startNextDeferred(claimed);

  const { session } = claimed;
  const { workerSignal } = tasks;
  if (retries.size > 0 && !ended) tasks.start("retries", () => runRetries(log, session, workerSignal));
  if (failedDeliveries.size > 0 && !ended)
    tasks.start("deliveries", () => fireForFailedDeliveries(log, session, workerSignal));
  if (reports.size === 0) return;
  tasks.start("sub-agents", async () => fireSubAgentHooks(await contextBetweenTurns(log, session, workerSignal)));
}

/**
 * A claimed stream gets no wake-ups, so its worker listens for posted events, and polls for changes that post none,
 * such as a timer. The first poll finds what was posted before the worker began to listen; a quick request ends before
 * that.
 */
async function watchForWork({ log, tasks }: ClaimedSession): Promise<() => void> {
  const refresh = () =>
    log.catchUp().then(
      () => tasks.resumeAll(),
      (err) => logger.warn({ err, streamId: log.id }, "Could not read new events"),
    );
  const stopListening = await listen(log.id, (update) => {
    if (update.type === "reconnected" || (update.type === "appended" && update.posted)) void refresh();
  });
  const stopWatchingQueue = requestQueue.watch(log.id, () => tasks.notify());
  const timers = [setTimeout(refresh, firstPollMs), setInterval(refresh, pollMs)];
  return () => {
    stopListening();
    stopWatchingQueue();
    for (const timer of timers) clearTimeout(timer);
  };
}

/** Records all that an outside agent's session has open as failed, when none of it can be done. */
export async function abandonRequests(log: StreamLog, error: string): Promise<void> {
  const { requests, forwarded, deferred } = log.state.client;
  for (const requestId of [...requests.keys(), ...forwarded]) {
    log.add({ type: "client.answered", data: { requestId, error } });
  }
  for (const action of deferred.values()) await abandonDeferred(log, action, error);
}

import type { OpenRequest } from "@/lib/core/events/client-state";
import type { SessionFacts } from "@/lib/engine/context/context";
import { createContext } from "@/lib/engine/context/create-context";
import { untilCancelled } from "@/lib/engine/session/until-cancelled";
import { loadApp } from "@/lib/store/apps/app-versions";
import type { StreamLog } from "@/lib/store/log/stream-log";
import { serveRequest } from "./serve-request";

/** Serves an outside agent's requests in the order that they came. One that must wait holds up none of the others. */
export async function serveRequests(log: StreamLog, session: SessionFacts, dropped: AbortSignal): Promise<void> {
  for (const request of log.state.client.requests.values()) {
    const served = await serveUntilCancelled(request, log, session, dropped);
    if (served.type === "done") {
      log.add({ type: "client.answered", data: { requestId: request.requestId, ...served.conclusion } });
    }
    await log.commit();
  }
}

export function abandonRequests(log: StreamLog, error: string): void {
  for (const requestId of log.state.client.requests.keys()) {
    log.add({ type: "client.answered", data: { requestId, error } });
  }
}

function serveUntilCancelled(request: OpenRequest, log: StreamLog, session: SessionFacts, dropped: AbortSignal) {
  const serve = async (cancelled: AbortSignal) => {
    const loaded = await loadApp(session.appId, request.appVersion);
    const signal = AbortSignal.any([cancelled, dropped]);
    return serveRequest(request, await createContext({ ...loaded, log, session, signal, dropped }));
  };
  return untilCancelled(log, "The call was cancelled.", serve, () => request.cancelled);
}

import { loadLatestReadable } from "@/lib/store/apps/latest-readable";
import type { StreamLog } from "@/lib/store/log/stream-log";
import { agentOrStandIn, type Context, type SessionFacts } from "./context";
import { createContext } from "./create-context";

/**
 * The context for hooks that fire between a chat's turns. They are due even if the chat's agent has left the app, or
 * the app's current version can't be read.
 */
export async function contextBetweenTurns(
  log: StreamLog,
  session: SessionFacts,
  workerSignal: AbortSignal,
): Promise<Context> {
  const { app, appVersion } = await loadLatestReadable(session.appId);
  const agent = agentOrStandIn(app, session.agentId);
  return createContext({ app, appVersion, agent, log, session, signal: workerSignal, workerSignal });
}

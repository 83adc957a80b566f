import { closeApprovalsForRetry } from "@/lib/engine/calls/approval-for-retry";
import type { SessionFacts } from "@/lib/engine/context/context";
import { contextBetweenTurns } from "@/lib/engine/context/hook-context";
import { fireHooks } from "@/lib/engine/hooks/fire";
import { closeUnreported } from "@/lib/engine/outside-agents/record-request";
import { moduleImplementations } from "@/lib/modules/modules";
import { removeWorkdir } from "@/lib/modules/workdir";
import { deleteAllButEvents } from "@/lib/store/audit/deleted-chats";
import { db } from "@/lib/store/db";
import type { StreamLog } from "@/lib/store/log/stream-log";
import { eraseStream } from "@/lib/store/log/streams";

/** Fires `session_end`, and then records the end of the session or, if it has been deleted, erases it. */
export async function finishSession(log: StreamLog, session: SessionFacts, workerSignal: AbortSignal): Promise<void> {
  const { state } = log;
  closeUnreported(log);
  await closeApprovalsForRetry(log, "withdrawn");
  if (!state.ended && state.hasBegun && !state.client.isImported) {
    const context = { ...(await contextBetweenTurns(log, session, workerSignal)), local: state.ending?.local };
    if ((await fireHooks(log.id, { event: "session_end" }, context)).type === "suspended") return;
  }
  await log.commit();
  await releaseModules(session.id);

  // Read only now, since the session may have been deleted while its hooks ran.
  const { erase, keepsEvents, userId } = state.ending ?? {};
  if (!erase) {
    const { version: appVersion } = await db().app.findUniqueOrThrow({ where: { id: session.appId } });
    return void log.add({ type: "session.ended", data: { appVersion } });
  }
  await removeWorkdir(session);
  await log.atomically(async (tx) => {
    await tx.messageKey.deleteMany({ where: { sessionId: session.id } });
    if (keepsEvents) {
      await deleteAllButEvents(tx, session.id);
      return void log.add({ type: "session.deleted", data: { userId } });
    }
    await eraseStream(tx, {
      streamId: session.id,
      appId: session.appId,
      userId,
      cause: userId ? "deleted" : "retention",
    });
    await tx.session.delete({ where: { id: session.id } });
  });
}

/** Has each module free what it holds for a session, such as processes and connections. */
export async function releaseModules(sessionId: string): Promise<void> {
  for (const module of moduleImplementations) await module.release?.(sessionId);
}

import { SluiceError } from "@/lib/core/errors";
import type { RunState } from "@/lib/core/events/run-state";
import { newId } from "@/lib/core/ids";
import { Secrets } from "@/lib/engine/context/secrets";
import { prepareWorkdir } from "@/lib/modules/workdir";
import { currentVersion, loadApp } from "@/lib/store/apps/app-versions";
import { insertSession } from "@/lib/store/chats/sessions";
import { db } from "@/lib/store/db";
import type { StreamLog } from "@/lib/store/log/stream-log";

/** Records the version of the app that the run will use throughout, and the chat whose files it works on. */
export async function startRun({ created }: RunState, log: StreamLog): Promise<void> {
  const { appId, agent, userId, name } = created;
  if (!appId) return void log.add({ type: "run.started", data: {} });

  const version = await currentVersion(appId);
  if (!version) throw new SluiceError("not_found", `The app ${appId}, which this pipeline runs in, has been deleted.`);
  const { app, appVersion } = await loadApp(appId, version);
  if (agent) return void log.add({ type: "run.started", data: { appVersion, sessionId: agent.sessionId } });

  const earlier = await chatOfEarlierRun(created);
  const sessionId = earlier ?? newId("ses");
  const { fillText } = new Secrets({ appId, userId, workdir: null });
  const workdir = earlier ? null : await prepareWorkdir(sessionId, app.runtime, fillText);
  await log.atomically(async (tx) => {
    await tx.run.update({ where: { id: log.id }, data: { sessionId } });
    if (!earlier) await insertSession(tx, { id: sessionId, name: `Pipeline: ${name}`, appId, userId, workdir });
    log.add({ type: "run.started", data: { appVersion, sessionId, isNewChat: !earlier } });
  });
}

/** The runs of one pipeline share a chat, so that a file that one writes is there for the next. */
async function chatOfEarlierRun({ userId, appId, pipelineId, scheduleId, rerunOf, tried }: RunState["created"]) {
  const earlierId = rerunOf ?? tried?.runId;
  const samePipeline = pipelineId ? { pipelineId } : scheduleId ? { scheduleId } : earlierId && { id: earlierId };
  if (!samePipeline) return undefined;
  const run = await db().run.findFirst({
    where: { ...samePipeline, userId, appId, sessionId: { not: null } },
    orderBy: { createdAt: "desc" },
  });
  const chat = run?.sessionId && (await db().session.findFirst({ where: { id: run.sessionId, endedAt: null } }));
  return chat ? chat.id : undefined;
}

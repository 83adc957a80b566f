import { pipelines } from "@/lib/core/catalog/pipelines";
import { findTool } from "@/lib/core/catalog/toolbox";
import { SluiceError } from "@/lib/core/errors";
import type { RunState } from "@/lib/core/events/run-state";
import type { StepNode } from "@/lib/core/events/run-tree";
import { appSchema } from "@/lib/core/spec/app";
import type { Context } from "@/lib/engine/context/context";
import { createContext } from "@/lib/engine/context/create-context";
import { loadApp } from "@/lib/store/apps/app-versions";
import { db } from "@/lib/store/db";
import { readState } from "@/lib/store/log/read-state";

interface RunContexts {
  /** The context of the app that the pipeline runs in, if there is one. */
  inApp?: Context;
  contextFor(step: StepNode): Context;
}

/** Used in place of an app for the pipeline tools that a user runs outside any. It has no gates, rules or hooks. */
const noApp = {
  appVersion: 0,
  app: appSchema.parse({
    app: { app_id: "pipelines", name: "Pipelines" },
    agents: [{ id: "person", brain: { provider: "default" } }],
    tools: { modules: { [pipelines.id]: {} } },
  }),
};

/** Creates the contexts in which a run's steps make their calls: the app's, the person's own, or both. */
export async function openContexts(
  { created, started }: RunState,
  given: Pick<Context, "log" | "signal" | "workerSignal">,
): Promise<RunContexts> {
  const { runId, userId, appId, agent, askerId, hookDepth } = created;
  const origin = { streamId: runId, depth: agent?.depth ?? 0, hookDepth, byPerson: !agent, isDetached: !askerId };
  if (!appId) {
    const session = { id: runId, appId: "", agentId: null, userId, workdir: null, model: null };
    const context = await createContext({ ...given, ...noApp, origin, session });
    return { contextFor: () => context };
  }

  const chat = await db().session.findFirst({ where: { id: started?.sessionId ?? "", deletedAt: null } });
  if (!chat) {
    const advice = "Set the pipeline up again from another chat, or on the Pipelines page.";
    throw new SluiceError("not_found", `The chat that this pipeline runs in has been deleted. ${advice}`);
  }
  const session = { ...chat, agentId: agent?.agentId ?? null };
  const inApp = await createContext({ ...given, ...(await loadApp(appId, started?.appVersion)), origin, session });
  if (agent) {
    if (inApp.hooks.length > 0 || inApp.app.security.behavior) inApp.chat = await readState(chat.id);
    return { inApp, contextFor: () => inApp };
  }
  const asPerson = await createContext({ ...given, ...noApp, origin, session });
  return { inApp, contextFor: ({ written }) => (findTool(pipelines.tools, written.toolName ?? "") ? asPerson : inApp) };
}

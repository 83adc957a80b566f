import { SluiceError } from "@/lib/core/errors";
import type { StreamState } from "@/lib/core/events/stream-state";
import { readingAt, type TraceEntry, traceOfPlan } from "@/lib/core/events/trace";
import type { EventData } from "@/lib/core/events/types";
import type { CallReading } from "@/lib/core/meaning/describe";
import type { HookEvent } from "@/lib/core/spec/hooks/events";
import { agentOrStandIn } from "@/lib/engine/context/context";
import { sessionLink } from "@/lib/engine/hooks/record-plan";
import type { Actor } from "@/lib/services/accounts/actor";
import { loadApp } from "@/lib/store/apps/app-versions";
import { knownTools } from "@/lib/store/apps/mcp-tool-lists";
import { readState } from "@/lib/store/log/read-state";
import { getEvent } from "./events";
import { sessionOf } from "./sessions";

export interface Trace {
  event: HookEvent;
  momentId: string;
  appVersion: number;
  /** In firing order. The outcomes of those that fired are the `action.finished` events with this `momentId`. */
  hooks: TraceEntry[];
  /** How Sluice interpreted the event's call. */
  reading?: CallReading;
}

/** Every hook on the event that the `hooks.planned` at `seq` is about, fired or with the reason that it was not. */
export async function traceOf(actor: Actor, sessionId: string, seq: number): Promise<Trace> {
  const { appId } = await sessionOf(actor, sessionId);
  const { type, data } = await getEvent(actor, sessionId, seq);
  if (type !== "hooks.planned") throw new SluiceError("not_found", `Event ${seq} is not a plan, so it has no trace.`);

  const state = await readState(sessionId, { before: seq });
  const { event, momentId, appVersion } = data;
  return { event, momentId, appVersion, ...(await traceAt(data, state, { appId, sessionId })) };
}

/** `state` is the stream's state when the plan was made. */
export async function traceAt(
  planned: EventData["hooks.planned"],
  state: StreamState,
  { appId, sessionId }: { appId: string; sessionId: string },
): Promise<Pick<Trace, "hooks" | "reading">> {
  const { app } = await loadApp(appId, planned.appVersion);
  const chatId = state.run?.started?.sessionId;
  const scope = {
    app,
    agent: agentOrStandIn(app, planned.agentId),
    tools: await knownTools(appId, app),
    session: sessionLink(chatId ?? sessionId),
    chat: chatId && state.run?.created.agent ? await readState(chatId, { until: planned.now }) : undefined,
  };
  return { hooks: traceOfPlan(planned, state, scope), reading: readingAt(planned, state, scope) };
}

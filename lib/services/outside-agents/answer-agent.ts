import type { AgentAdapter, AgentEvent, AgentReply } from "@/lib/core/agents/adapter";
import type { AgentId } from "@/lib/core/agents/agents";
import { replyTo } from "@/lib/core/agents/reply";
import { requestOf } from "@/lib/core/agents/request";
import { SluiceError } from "@/lib/core/errors";
import { limits } from "@/lib/core/limits";
import { askWorker } from "@/lib/engine/clients/local-worker";
import type { Actor } from "@/lib/services/accounts/actor";
import { db } from "@/lib/store/db";
import { post } from "@/lib/store/log/streams";
import { clientKeyOf, findClientSession, openClientSession, versionOf } from "./client-sessions";

/** Puts one of an outside agent's events through the app. `waitedMs` of the time for an answer are already gone. */
export async function answerAgent(
  actor: Actor,
  { appId, agent, waitedMs = 0 }: { appId: string; agent: AgentAdapter<AgentId>; waitedMs?: number },
  event: AgentEvent,
): Promise<AgentReply> {
  if (event.problem) throw new SluiceError("invalid", event.problem);
  const deadline = AbortSignal.timeout(Math.max(0, limits.agentAnswerSeconds * 1000 - (waitedMs >>> 0)));
  const place = { appId, client: agent.id, key: clientKeyOf(actor, appId, agent.id, event.sessionId) };
  const known = await findClientSession(actor, place);
  if (event.type === "end") {
    await (known ? end(actor, known.session.id) : versionOf(appId));
    return {};
  }
  const folder = event.facts.cwd?.split(/[\\/]/).findLast(Boolean);
  const name = (event.type === "prompt" && event.text.trim()) || (folder ?? agent.name);
  const found = known ?? (await openClientSession(actor, { ...place, name }));
  return replyTo(agent, event, await askWorker({ ...found, body: requestOf(agent, event), deadline }));
}

/** It cancels nothing, so a pipe that waits for an approval outlives the client. */
async function end(actor: Actor, id: string): Promise<void> {
  await db().$transaction(async (tx) => {
    const { count } = await tx.session.updateMany({ where: { id, endedAt: null }, data: { endedAt: new Date() } });
    if (count > 0) await post(tx, id, { type: "end.requested", data: { userId: actor.id, erase: false } });
  });
}

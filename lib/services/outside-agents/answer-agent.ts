import type { AgentAdapter, AgentEvent, AgentReply } from "@/lib/core/agents/adapter";
import { type AgentId, requireAgent } from "@/lib/core/agents/agents";
import { replyTo } from "@/lib/core/agents/reply";
import { type RequestBody, requestOf } from "@/lib/core/agents/request";
import { SluiceError } from "@/lib/core/errors";
import { limits } from "@/lib/core/limits";
import type { LocalDecision } from "@/lib/core/local/local-decision";
import { askWorker } from "@/lib/engine/outside-agents/ask-worker";
import type { Actor } from "@/lib/services/accounts/actor";
import { requireVersion } from "@/lib/store/apps/app-versions";
import { type Db, db } from "@/lib/store/db";
import { post } from "@/lib/store/log/streams";
import { clientKeyOf, findClientSession, openClientSession } from "./client-sessions";

/** Puts one of an outside agent's events through the app. `waitedMs` of the time for an answer are already gone. */
export async function answerAgent(
  actor: Actor,
  { appId, agent, waitedMs = 0 }: { appId: string; agent: AgentAdapter<AgentId>; waitedMs?: number },
  event: AgentEvent,
): Promise<AgentReply> {
  if (event.problem) throw new SluiceError("invalid", event.problem);
  const dueAt = performance.now() + limits.agentAnswerSeconds * 1000 - (waitedMs >>> 0);
  const place = { appId, client: agent.id, key: clientKeyOf(actor, appId, agent.id, event.sessionId) };
  const known = await findClientSession(actor, place);
  if (event.type === "end") {
    await (known ? db().$transaction((tx) => endClientSession(tx, actor, known.session.id)) : requireVersion(appId));
    return {};
  }
  const body = requestOf(agent, event);
  const found = known ?? (await openClientSession(actor, { ...place, name: nameOfSession(body, agent.id) }));
  // `AbortSignal.timeout` would keep its timer until it fired, long after the answer.
  const deadline = new AbortController();
  const timer = setTimeout(() => deadline.abort(), Math.max(0, dueAt - performance.now()));
  try {
    return replyTo(agent, event, await askWorker({ ...found, body, deadline: deadline.signal }));
  } finally {
    clearTimeout(timer);
  }
}

/** What a session is called, from its first request. */
export function nameOfSession(request: RequestBody, agentId: AgentId): string {
  const folder = request.facts?.cwd?.split(/[\\/]/).findLast(Boolean);
  return (request.type === "prompt" && request.text.trim()) || (folder ?? requireAgent(agentId).name);
}

/**
 * Ends an outside agent's session. It cancels nothing, so a pipe that waits for an approval can still run afterwards.
 */
export async function endClientSession(tx: Db, actor: Actor, id: string, local?: LocalDecision): Promise<void> {
  const { count } = await tx.session.updateMany({ where: { id, endedAt: null }, data: { endedAt: new Date() } });
  if (count > 0) await post(tx, id, { type: "end.requested", data: { userId: actor.id, erase: false, local } });
}

import type { z } from "zod";
import type { Answer } from "@/lib/core/agents/reply";
import { SluiceError } from "@/lib/core/errors";
import { newId } from "@/lib/core/ids";
import { limits } from "@/lib/core/limits";
import { followRequest } from "@/lib/engine/outside-agents/answer";
import { cancelCall } from "@/lib/engine/outside-agents/submit-request";
import type { Actor } from "@/lib/services/accounts/actor";
import { endClientSession, nameOfSession } from "@/lib/services/outside-agents/answer-agent";
import { clientKeyOf, findClientSession, openClientSession } from "@/lib/services/outside-agents/client-sessions";
import { requireVersion } from "@/lib/store/apps/app-versions";
import { db } from "@/lib/store/db";
import { findInAnyStream, onceInAnyStream } from "@/lib/store/log/forwarded-once";
import { forwardRequest } from "@/lib/store/log/forwarded-requests";
import { saveReport } from "@/lib/store/machines/machines";
import { type MachineAddress, release } from "./machines";
import type { eventDelivery } from "./schemas";

type Delivery = z.output<typeof eventDelivery>;

/**
 * Records an event that a machine has decided, once however often it is sent, and fires the actions that the machine
 * left to the server. It returns when the event is in the log, so a machine that sends one at a time keeps their order.
 */
export async function receiveEvent(actor: Actor, { appId, machineId }: MachineAddress, { machine, event }: Delivery) {
  const appVersion = await requireVersion(appId);
  if (event.appVersion < 1 || event.appVersion > appVersion) {
    throw new SluiceError("invalid", `${appId} has no version ${event.appVersion}.`);
  }
  const key = `machine event ${actor.id} ${appId} ${event.id}`;
  const first = (await findInAnyStream(db(), key)) ?? (await forward(actor, appId, key, event));
  const answer = first && event.request.type !== "end" ? await follow(first, event) : undefined;

  const report = {
    ...machine,
    agents: [...machine.agents, event.agent],
    policyVersion: machine.policyVersion ?? event.appVersion,
  };
  const at = new Date(Math.min(Date.now(), Date.parse(event.decision.decidedAt)));
  await saveReport({ appId, userId: actor.id, id: machineId }, report, at);
  return { appVersion, answer, release };
}

/** Passes an event to its session's worker, once for each `key`. Returns nothing for the end of an unknown session. */
async function forward(actor: Actor, appId: string, key: string, event: Delivery["event"]) {
  const { agent: client, request, appVersion, decision: local } = event;
  const place = { appId, client, key: clientKeyOf(actor, appId, client, event.sessionId) };
  const known = await findClientSession(actor, place);
  const requestId = newId("req");
  if (request.type === "end") {
    const streamId = known?.session.id;
    if (!streamId) return undefined;
    return onceInAnyStream(key, async (tx) => {
      await endClientSession(tx, actor, streamId, local);
      return { streamId, requestId, after: 0 };
    });
  }
  const { session } = known ?? (await openClientSession(actor, { ...place, name: nameOfSession(request, client) }));
  return onceInAnyStream(key, async (tx) => {
    const after = await forwardRequest(tx, session.id, requestId, { appVersion, body: { ...request, local } });
    return { streamId: session.id, requestId, after };
  });
}

/** Waits until the request has been served. Only a machine that is waiting for the answer is given it. */
async function follow(
  first: { streamId: string; requestId: string; after: number },
  { request, decision }: Delivery["event"],
): Promise<Answer | undefined> {
  const session = await db().session.findUniqueOrThrow({ where: { id: first.streamId } });
  // A little less than usual, since the machine has used some of the agent's time.
  const seconds = limits.agentAnswerSeconds - 3;
  const { answer, isFinal } = await followRequest(session, first, AbortSignal.timeout(seconds * 1000));
  if (!answer) throw new SluiceError("unavailable", "Sluice has the event, and has yet to record it. Send it again.");
  if (decision.isFinal) return undefined;
  if (isFinal || request.type !== "call") return answer;
  await cancelCall(session, request.ref);
  return { error: `Sluice could not check this call within ${seconds} s, so it was not run.`, notes: [] };
}

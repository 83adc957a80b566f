import type { Answer } from "@/lib/core/agents/reply";
import { recordedSteps, whyMessageRefused } from "@/lib/core/decision/hook-steps";
import { SluiceError } from "@/lib/core/errors";
import { momentId } from "@/lib/core/events/moments";
import { StreamState } from "@/lib/core/events/stream-state";
import type { EventData } from "@/lib/core/events/types";
import { rewriteResult } from "@/lib/core/rules/rewrites";
import type { SessionFacts } from "@/lib/engine/context/context";
import { Secrets } from "@/lib/engine/context/secrets";
import { db } from "@/lib/store/db";
import { liveUpdatesOf } from "@/lib/store/live";
import { StreamRedaction } from "@/lib/store/log/redaction";
import { eachEvent } from "@/lib/store/log/streams";

/**
 * A request whose answer will be in an event numbered above `after`. For a forwarded one, `requestId` is its
 * `forwardId`.
 */
interface Pending {
  requestId: string;
  after: number;
}

/**
 * Reads the answer from the state as it stands just before `client.answered`. Its only secrets are those that the agent
 * sent in its own arguments.
 */
export async function answerOf(
  state: StreamState,
  { requestId, earlierNotes = [], ...conclusion }: EventData["client.answered"],
  session: SessionFacts,
  redaction = new StreamRedaction(session.id),
): Promise<Answer> {
  const { refused, started, finished } = state.ledger.call(requestId);
  const { result = finished?.result, appended = [] } = state.rewritten.get(requestId) ?? {};
  const secrets = new Secrets(session);
  const told = [...earlierNotes, ...(state.client.requests.get(requestId)?.notes ?? [])].map(({ text, late }) =>
    secrets.fillParts(late?.[0]?.parts ?? [text], { shown: true }),
  );
  const notes = [...appended, ...(await Promise.all(told))];
  const params = started && !finished ? (await redaction.restore(requestId, started.params)).params : undefined;
  return { ...conclusion, refusal: refused?.reason ?? conclusion.refusal, tool: started?.tool, params, result, notes };
}

/**
 * The answer to a request whose hooks have not all run. Every planned rewrite of the result is applied, whether it
 * has been reached or not, since it may remove something that the agent must not see.
 */
export async function answerSoFar(state: StreamState, requestId: string, session: SessionFacts): Promise<Answer> {
  const id = momentId(requestId, "tool_end");
  const steps = recordedSteps(state.ledger, id);
  const rewrites = steps.flatMap(({ step }) => (step.type === "rewrite_result" ? [step] : []));
  const stored = state.ledger.call(requestId).finished?.result;
  const refusal = whyMessageRefused(recordedSteps(state.ledger, momentId(requestId, "turn_start")));
  const answer = await answerOf(state, { requestId, refusal }, session);
  return { ...answer, result: stored && rewrites.reduce(rewriteResult, stored) };
}

/**
 * Follows the log until a worker has answered the request. If `signal` aborts first, it gives the answer so far. With
 * `untilApproval`, it also ends when the request's call is waiting for a person.
 */
export async function followRequest(
  session: SessionFacts,
  { requestId, after }: Pending,
  signal: AbortSignal,
  { untilApproval = false } = {},
): Promise<{ answer?: Answer; isFinal: boolean; approval?: EventData["approval.requested"] }> {
  const state = new StreamState();
  let seq = after;
  for await (const update of liveUpdatesOf(session.id, signal)) {
    if (update.type !== "reconnected" && !(update.type === "appended" && update.seq > seq)) continue;
    for await (const event of eachEvent(db(), session.id, { after: seq })) {
      if (event.type === "client.asked" && event.data.forwardId === requestId) requestId = event.data.requestId;
      if (event.type === "client.answered" && event.data.requestId === requestId) {
        return { answer: await answerOf(state, event.data, session), isFinal: true };
      }
      state.apply(event);
      seq = event.seq;
    }
    const { approval } = state.ledger.call(requestId);
    if (untilApproval && approval && !approval.answer) return { isFinal: false, approval: approval.request };
  }
  const isRecorded = state.client.requests.has(requestId);
  return { answer: isRecorded ? await answerSoFar(state, requestId, session) : undefined, isFinal: false };
}

/** Like `followRequest`, for a caller that has no use for part of an answer. */
export async function awaitAnswer(session: SessionFacts, pending: Pending, signal: AbortSignal): Promise<Answer> {
  const { answer, isFinal } = await followRequest(session, pending, signal);
  if (answer && isFinal) return answer;
  throw new SluiceError("unavailable", "The wait for an answer was cut short.");
}

import type { Answer } from "@/lib/core/agents/reply";
import { SluiceError } from "@/lib/core/errors";
import { newId } from "@/lib/core/ids";
import { limits } from "@/lib/core/limits";
import { db } from "@/lib/store/db";
import { forwardRequest } from "@/lib/store/log/forwarded-requests";
import { post } from "@/lib/store/log/streams";
import { followRequest } from "./answer";
import { type AnswerOrPending, type DirectRequest, type IncomingRequest, requestQueue } from "./incoming";

/**
 * Has this process's worker work on a stream, unless another process holds it. `isNew` is false when the work was
 * already under way, and `done` settles when the worker has released the stream.
 */
export type WorkOnStream = (streamId: string) => Promise<{ isNew: boolean; done: Promise<void> } | undefined>;

/**
 * Gets a request to the worker that holds its session, and waits for the answer until the deadline. After that a call
 * is cancelled, and any other request is answered with what its hooks have produced so far.
 */
export async function submitRequest(incoming: IncomingRequest, workOnStream: WorkOnStream): Promise<Answer> {
  const { session, body, deadline } = incoming;
  let giveUp = () => {};
  const request: DirectRequest = { ...incoming, resolve() {}, reject() {} };
  const reply = await new Promise<AnswerOrPending | undefined>((resolve, reject) => {
    giveUp = () => resolve(undefined);
    if (deadline.aborted) giveUp();
    deadline.addEventListener("abort", giveUp);
    requestQueue.add(Object.assign(request, { resolve, reject }));
    void deliver(session.id, workOnStream);
  }).finally(() => deadline.removeEventListener("abort", giveUp));

  if (reply && "answer" in reply) return reply.answer;
  if (body.type !== "call" && request.answerSoFar) return request.answerSoFar();
  if (!reply) throw tooSlow();

  const following = followRequest(session, reply, deadline);
  if (body.type !== "call") return (await following).answer ?? Promise.reject(tooSlow());
  try {
    const { answer, isFinal } = await following;
    if (answer && isFinal) return answer;
    throw tooSlow();
  } catch (error) {
    await cancelCall(session, body.ref);
    throw error;
  }
}

/** Asks the session's worker to cancel the call that the outside agent knows as `ref`. */
export async function cancelCall({ id, userId }: IncomingRequest["session"], ref: string): Promise<void> {
  await db().$transaction((tx) => post(tx, id, { type: "cancel.requested", data: { userId, ref } }));
}

/** The sessions that `deliver` is running for. */
const delivering = new Set<string>();

/** Goes on until the worker here has taken all of a session's queued requests, or they have been forwarded. */
async function deliver(sessionId: string, workOnStream: WorkOnStream): Promise<void> {
  if (delivering.has(sessionId)) return;
  delivering.add(sessionId);
  try {
    for (let [oldest] = requestQueue.of(sessionId); oldest; [oldest] = requestQueue.of(sessionId)) {
      const work = await workOnStream(sessionId);
      if (!work) for (const request of requestQueue.take(sessionId)) forward(request);
      await work?.done;
      if (work?.isNew && requestQueue.of(sessionId).includes(oldest)) throw new Error(`Could not open ${sessionId}.`);
    }
  } catch (error) {
    for (const request of requestQueue.take(sessionId)) request.reject(error);
  } finally {
    delivering.delete(sessionId);
  }
}

function forward({ session, appVersion, body, resolve, reject }: DirectRequest): void {
  const requestId = newId("req");
  db()
    .$transaction((tx) => forwardRequest(tx, session.id, requestId, { appVersion, body }))
    .then((after) => resolve({ requestId, after }), reject);
}

function tooSlow(): SluiceError {
  return new SluiceError(
    "unavailable",
    `This session's hooks took longer than ${limits.agentAnswerSeconds} s. Look in Sluice for a slow action or an unanswered approval.`,
  );
}

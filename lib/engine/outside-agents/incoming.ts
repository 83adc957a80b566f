import { EventEmitter } from "node:events";
import type { Answer } from "@/lib/core/agents/reply";
import type { RequestBody } from "@/lib/core/agents/request";
import type { SessionFacts } from "@/lib/engine/context/context";

/** A request that is not yet in the session's log. */
export interface IncomingRequest {
  session: SessionFacts;
  appVersion: number;
  /** False when `usedSecretsOf` is known to have none for the session. */
  hasUsedSecrets?: boolean;
  body: RequestBody;
  /** Aborts when the agent can wait no longer. */
  deadline: AbortSignal;
}

/**
 * The outcome of a request. With no answer, the request has to wait, and its events are those after the one numbered
 * `after`.
 */
export type AnswerOrPending = { answer: Answer } | { requestId: string; after: number };

/** An incoming request whose caller is in this process, and so is answered without a trip through the database. */
export interface DirectRequest extends IncomingRequest {
  /** Set once the request is in the log. */
  answerSoFar?(): Promise<Answer>;
  resolve(reply: AnswerOrPending): void;
  reject(error: unknown): void;
}

/** The requests that this process has received and its worker has yet to take, by session id. */
class RequestQueue {
  private readonly queued = new Map<string, DirectRequest[]>();
  private readonly added = new EventEmitter();

  add(request: DirectRequest): void {
    const { id } = request.session;
    this.queued.set(id, [...this.of(id), request]);
    this.added.emit(id);
  }

  /** Removes a session's requests and gives them, oldest first. */
  take(sessionId: string): DirectRequest[] {
    const requests = this.of(sessionId);
    this.queued.delete(sessionId);
    return requests;
  }

  of(sessionId: string): DirectRequest[] {
    return this.queued.get(sessionId) ?? [];
  }

  /** Returns the function that stops watching. */
  watch(sessionId: string, onAdded: () => void): () => void {
    this.added.on(sessionId, onAdded);
    return () => void this.added.off(sessionId, onAdded);
  }
}

export const requestQueue = new RequestQueue();

import { setTimeout as sleep } from "node:timers/promises";
import { messageOf } from "./errors.js";

export interface ClientOptions {
  /** The app whose hooks apply. */
  appId: string;
  /** Sluice's address. Unless set, it is `SLUICE_URL`, or else `http://127.0.0.1:3000`. */
  url?: string;
  /** A token from the app's Connect tab. Unless set, it is `SLUICE_TOKEN`. */
  token?: string;
  /** Your own id for the conversation. Unless set, the client makes one up. */
  sessionId?: string;
  /** The folder that the tools work in, for conditions on paths. */
  cwd?: string;
  /**
   * For how many seconds a request is retried while Sluice is unreachable, such as during a restart. The default is 30.
   */
  retrySeconds?: number;
  /** Called when a call starts to wait, as for an approval. `reason` says what for, and where to answer. */
  onWait?(call: { tool: string; params: unknown; reason: string }): void;
}

export interface Connection extends Pick<ClientOptions, "cwd" | "onWait"> {
  sessionId: string;
  /** Posts JSON to one of the app's routes, and gives the answer. */
  post<Answer>(route: string, body: object, signal?: AbortSignal): Promise<Answer>;
}

/** Sluice answers within 25 s, however slow the hooks are. */
const timeoutMs = 30_000;
const retryMs = 500;

type Attempt<Answer> = { answer: Answer } | { problem: string; isTemporary: boolean };

export function connectionFrom(options: ClientOptions): Connection {
  const { appId, cwd, onWait, sessionId = crypto.randomUUID(), retrySeconds = 30 } = options;
  const url = options.url || process.env.SLUICE_URL || "http://127.0.0.1:3000";
  const token = (options.token || process.env.SLUICE_TOKEN)?.trim();
  if (!appId) throw new Error("Give Sluice's client an `appId`, which is on the app's Connect tab.");
  if (!/^https?:\/\//i.test(url) || !URL.canParse(url)) {
    throw new Error("Set `url` or SLUICE_URL to an address such as http://127.0.0.1:3000.");
  }
  if (!token || !/^[!-~]+$/.test(token)) {
    throw new Error("Set `token` or SLUICE_TOKEN to a token from the app's Connect tab.");
  }
  const headers = { authorization: `Bearer ${token}`, "content-type": "application/json" };

  // Both routes give the same answer to a repeated request and fire nothing twice, so a retry is always safe.
  async function post<Answer>(route: string, body: object, signal?: AbortSignal): Promise<Answer> {
    const address = new URL(`/api/v1/apps/${encodeURIComponent(appId)}/${route}`, url);
    const request = { method: "POST", headers, body: jsonOf({ sessionId, ...body }) };
    const deadline = Date.now() + retrySeconds * 1000;
    for (;;) {
      const attempt = await send<Answer>(address, request, signal);
      if ("answer" in attempt) return attempt.answer;
      if (!attempt.isTemporary || Date.now() >= deadline) throw new Error(attempt.problem);
      await sleep(retryMs, undefined, { signal });
    }
  }
  return { sessionId, cwd, onWait, post };
}

async function send<Answer>(address: URL, request: RequestInit, signal?: AbortSignal): Promise<Attempt<Answer>> {
  const timeout = AbortSignal.timeout(timeoutMs);
  try {
    const response = await fetch(address, {
      ...request,
      signal: signal ? AbortSignal.any([signal, timeout]) : timeout,
    });
    const { ok, status, headers } = response;
    const text = await response.text();
    const answer = headers.get("content-type")?.includes("json") ? JSON.parse(text) : undefined;
    if (ok && Array.isArray(answer?.notes)) return { answer };
    const problem = answer?.error?.message ?? `${address.origin} answered ${status} and may not be Sluice.`;
    return { problem, isTemporary: status === 429 || status >= 500 };
  } catch (error) {
    const cause = messageOf((error instanceof Error && error.cause) || error);
    return { problem: `No answer from ${address.origin} (${cause}).`, isTemporary: true };
  }
}

/** JSON has no form for a `bigint`, so hooks see its digits as text. */
export function jsonOf(value: unknown): string {
  return JSON.stringify(value ?? null, (_key, each) => (typeof each === "bigint" ? String(each) : each));
}

import { setTimeout as sleep } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import { type Connection, jsonOf } from "./connection.js";
import { CallRefusedError, messageOf, UncheckedCallError } from "./errors.js";

export interface Call<Params> {
  tool: string;
  params: Params;
  /** Give the same id and session after your own restart, and the call goes on waiting for the same approval. */
  callId?: string;
  /** Ends the wait for a decision. */
  signal?: AbortSignal;
}

export interface CheckedResult<Result> {
  /** The tool's result, after any rewrite by hooks. */
  result: Result;
  /** What hooks have to tell the model. */
  notes: string[];
}

type Decision = { decision: "run" | "refuse" | "wait"; params: unknown; reason: string; notes: string[] };
type Report = { result: unknown; error: string | null; notes: string[] };

const pollMs = 1000;

/** Asks about a call, runs it if it is allowed, and has its result or its error checked. */
export async function checkCall<Params, Result>(
  connection: Connection,
  { callId = crypto.randomUUID(), ...call }: Call<Params>,
  run: (params: Params) => Result | PromiseLike<Result>,
): Promise<CheckedResult<Result>> {
  const { decision, params, reason, notes: earlier } = await waitForDecision(connection, { ...call, callId });
  if (decision !== "run") throw new CallRefusedError(withNotes(reason, earlier));

  async function report(outcome: { result: unknown } | { error: string }): Promise<Report> {
    // This request can't be aborted: a tool that has run belongs in the audit log, even if its turn was cancelled.
    const answer = await connection.post<Report>("calls/result", { callId, ...outcome }).catch((error) => {
      throw new UncheckedCallError(true, error);
    });
    return { ...answer, notes: [...earlier, ...answer.notes] };
  }

  let result: Result;
  try {
    result = await run(rewritten(call.params, params));
  } catch (thrown) {
    const { error, notes } = await report({ error: messageOf(thrown) });
    const message = withNotes(error ?? "The tool failed.", notes);
    // The original error is not attached as `cause`, since it still has the text that a hook redacted.
    throw message === messageOf(thrown) ? thrown : new Error(message);
  }
  const checked = await report({ result: result ?? null });
  return { result: rewritten(result, checked.result), notes: checked.notes };
}

async function waitForDecision(connection: Connection, { signal, ...call }: Call<unknown>): Promise<Decision> {
  let lastReason: string | undefined;
  for (;;) {
    const answer = await connection.post<Decision>("calls", { ...call, cwd: connection.cwd }, signal).catch((error) => {
      signal?.throwIfAborted();
      throw new UncheckedCallError(false, error);
    });
    if (answer.decision !== "wait") return answer;
    if (answer.reason !== lastReason)
      connection.onWait?.({ tool: call.tool, params: call.params, reason: answer.reason });
    lastReason = answer.reason;
    await sleep(pollMs, undefined, { signal });
  }
}

/** The value that Sluice answered with. What no hook has changed is the original, so a `Date` stays a `Date`. */
function rewritten<Value>(original: Value, answered: unknown): Value {
  if (isDeepStrictEqual(JSON.parse(jsonOf(original)), answered)) return original;
  if (!isRecord(original) || !isRecord(answered)) return answered as Value;
  const entries = Object.entries(answered).map(([key, value]) => [
    key,
    Object.hasOwn(original, key) ? rewritten(original[key], value) : value,
  ]);
  return Object.fromEntries(entries);
}

function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export function withNotes(text: string, notes: string[]): string {
  return [text, ...notes].join("\n\n");
}

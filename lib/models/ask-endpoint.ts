import { setTimeout as sleep } from "node:timers/promises";
import type { ModelReply } from "@/lib/core/events/model";
import type { Endpoint } from "./endpoint";
import type { AskModel, ModelOutcome, ModelRequest } from "./model";
import { ProviderError, providerName, toProviderError } from "./provider-error";
import { droppingRejectedReasoning } from "./rejected-reasoning";
import { sendRequest } from "./send-request";

const send = droppingRejectedReasoning(sendRequest);

const firstWaitMs = 500;
const longestWaitMs = 60_000;
/** Long, because a reasoning model may think for minutes before its first word. */
const longestSilenceSeconds = 240;

/** Asks the model, and tries again after a temporary failure. `wrapAttempt` is put around each attempt. */
export async function askEndpoint(
  endpoint: Endpoint,
  request: ModelRequest,
  { attempts = 4, wrapAttempt = (ask: AskModel) => ask } = {},
): Promise<ModelOutcome> {
  for (let attempt = 1; !request.signal.aborted; attempt++) {
    let details: ProviderError["details"] = {};
    const outcome = await wrapAttempt(async (sent) => {
      const result = await askOnce(endpoint, sent);
      if (!(result instanceof ProviderError)) return { type: "replied", reply: result };
      details = result.details;
      return sent.signal.aborted ? { type: "aborted" } : { type: "failed", error: result.failure };
    })(request);
    if (outcome.type !== "failed") return outcome;

    const { error } = outcome;
    const isLast = attempt >= attempts || (error.code === "timeout" && attempt > 1);
    if (!details.temporary || isLast) return outcome;
    const waitMs = details.retryAfterMs ?? firstWaitMs * 2 ** (attempt - 1) * (1 - Math.random() / 4);
    if (waitMs > longestWaitMs) {
      const message = `${error.message} It asks for a pause of ${Math.ceil(waitMs / 60_000)} minutes.`;
      return { type: "failed", error: { ...error, message } };
    }

    request.onRetry(error, "retry");
    // A cancel ends the wait early, and with it the loop.
    await sleep(waitMs, undefined, { signal: request.signal }).catch(() => {});
  }
  return { type: "aborted" };
}

/** One request, limited to the brain's `timeout` or, without one, to `longestSilenceSeconds` with nothing received. */
async function askOnce(endpoint: Endpoint, request: ModelRequest): Promise<ModelReply | ProviderError> {
  const { provider, model, timeout } = endpoint;
  const attempt = new AbortController();
  const abort = () => attempt.abort();
  const timer = setTimeout(abort, Math.min(timeout ?? longestSilenceSeconds, 86_400) * 1000);
  const onActivity = () => timeout === undefined && timer.refresh();
  request.signal.addEventListener("abort", abort);

  try {
    const reply = await send(endpoint, { ...request, signal: attempt.signal }, onActivity);
    return { ...reply, model: `${provider}/${model}` };
  } catch (thrown) {
    if (!attempt.signal.aborted) return toProviderError(thrown, endpoint);
    const what = timeout ? `did not finish within ${timeout} s` : `sent nothing for ${longestSilenceSeconds} s`;
    const message = `${providerName(endpoint)} ${what}. Try again, or set a longer \`timeout\` in the app's brain.`;
    return new ProviderError("timeout", message, { temporary: true });
  } finally {
    clearTimeout(timer);
    request.signal.removeEventListener("abort", abort);
  }
}

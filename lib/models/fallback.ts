import { LRUCache } from "lru-cache";
import { isSluiceError } from "@/lib/core/errors";
import { shared } from "@/lib/host/shared";
import type { Endpoint } from "./endpoint";
import type { AskModel } from "./model";

const outOfCredit = shared("models.outOfCredit", () => new LRUCache<string, true>({ max: 1000, ttl: 300_000 }));

/** Switches to the fallback when the account is out of credit, and stays with it for five minutes. */
export function withFallback(endpoint: Endpoint, askFirst: AskModel, openFallback: () => Promise<AskModel>): AskModel {
  const account = `${endpoint.baseUrl} ${endpoint.model} ${endpoint.apiKey}`;
  let opening: Promise<AskModel | string> | undefined;
  /** The fallback, or why it can't be used. */
  function fallback() {
    opening ??= openFallback().catch((error: unknown) => {
      if (isSluiceError(error)) return error.message;
      throw error;
    });
    return opening;
  }

  return async (request) => {
    const inUse = outOfCredit.has(account) && (await fallback());
    if (typeof inUse === "function") return inUse(request);

    const outcome = await askFirst(request);
    if (outcome.type !== "failed" || outcome.error.code !== "billing") return outcome;

    const ask = await fallback();
    if (typeof ask === "string") {
      const message = `${outcome.error.message} The fallback isn't set up. ${ask}`;
      return { type: "failed", error: { code: "billing", message } };
    }
    outOfCredit.set(account, true);
    request.onRetry(outcome.error, "fallback");
    return ask(request);
  };
}

import { tokensIn } from "@/lib/core/events/model-view";
import { estimateTokens } from "./context-window/context-window";
import type { AskModel, ModelFailure, ModelOutcome, ModelRequest } from "./model";

/** One request to a provider, and what it used. */
export interface ModelUse {
  /** As `provider/model`. */
  model: string;
  outcome: ModelOutcome["type"];
  ms: number;
  input: number;
  output: number;
  /** How many of those tokens are an estimate. */
  estimated: number;
}

/** Decides whether a model may be asked, and is told what each request used. */
export interface Meter {
  /** Why no request may be sent now, if none may. */
  check(): Promise<ModelFailure | undefined>;
  record(use: ModelUse): Promise<void>;
}

/** Puts a meter around `ask`, which must send one request and not retry it. */
export function metered(meter: Meter, model: string, ask: AskModel): AskModel {
  return async (request) => {
    const error = await meter.check();
    if (error) return { type: "failed", error };
    if (request.signal.aborted) return { type: "aborted" };

    const began = performance.now();
    let streamed = "";
    const outcome = await ask({
      ...request,
      onDelta(channel, text) {
        streamed += text;
        request.onDelta(channel, text);
      },
    });
    const ms = performance.now() - began;
    await meter.record({ model, outcome: outcome.type, ms, ...tokensUsed(request, outcome, streamed) });
    return outcome;
  };
}

/**
 * The provider's counts, with an estimate for each that it left out. A request that was stopped or broke off has no
 * counts, but the provider charges for it. One that was refused before any answer costs nothing.
 */
function tokensUsed(request: ModelRequest, outcome: ModelOutcome, streamed: string) {
  if (outcome.type === "failed" && outcome.error.code !== "timeout" && !streamed) {
    return { input: 0, output: 0, estimated: 0 };
  }
  const { usage, calls = [] } = outcome.type === "replied" ? outcome.reply : {};
  const [reportedInput, reportedOutput] = [asCount(usage?.input), asCount(usage?.output)];
  const input = reportedInput || estimateTokens(request);
  const output = reportedOutput || tokensIn({ role: "assistant", text: streamed, calls });
  return { input, output, estimated: input + output - reportedInput - reportedOutput };
}

/** A server may send anything as a count, and a negative one would give tokens back. */
function asCount(reported: number | undefined): number {
  return reported !== undefined && Number.isInteger(reported) && reported > 0 && reported < 2 ** 31 ? reported : 0;
}

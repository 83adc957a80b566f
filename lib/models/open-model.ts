import type { Attributes } from "@opentelemetry/api";
import type { Brain } from "@/lib/core/spec/brain";
import { askEndpoint } from "./ask-endpoint";
import { chooseBrain } from "./choose-brain";
import { contextWindowOf, withOverflowCheck } from "./context-window/context-window";
import { askDemo, askForgetfulDemo, demoName, demoWindow } from "./demo/ask-demo";
import { findEndpoint, type KeySource } from "./endpoint";
import { withFallback } from "./fallback";
import { type Meter, metered } from "./meter";
import type { AskModel } from "./model";
import { endpointAttributes, modelAttributes, traced } from "./trace-model";

interface OpenedModel {
  ask: AskModel;
  /** As `provider/model`. */
  name: string;
  /** The span attributes that identify the model. */
  attributes: Attributes;
  /** The size of the model's context window in tokens. It may have to ask the model's server. */
  window(): Promise<number>;
}

interface ModelOptions extends KeySource {
  brain: Brain;
  /** The model that the chat was started on in place of its app's: `demo`, `default` or `provider/model`. */
  choice: string | null;
  /** Sees every request, retries and the fallback's included. */
  meter?: Meter;
  /** The chat's id, for spans. */
  sessionId?: string;
  /** Puts placeholders back in place of what `fill` has filled in, so that no secret reaches the meter or a span. */
  conceal?(text: string): string;
}

/** Finds a brain's address and key, and throws `not_set_up` when one is missing. */
export async function openModel(options: ModelOptions): Promise<OpenedModel> {
  const { brain, choice, meter, sessionId, conceal = (text: string) => text, ...keySource } = options;
  const withMeter = (name: string, ask: AskModel) => (meter ? metered(meter, name, ask) : ask);
  const inChat = { "gen_ai.conversation.id": sessionId };

  const chosen = await chooseBrain(brain, choice);
  if (chosen.provider === "demo") {
    const attributes = modelAttributes("demo", "scripted");
    const script = chosen.model === "forgetful" ? askForgetfulDemo : askDemo;
    const ask = traced(demoName, { ...attributes, ...inChat }, withMeter(demoName, script));
    return { ask, name: demoName, attributes, window: async () => demoWindow };
  }

  const endpoint = await findEndpoint(chosen, keySource);
  const shown = { ...endpoint, model: conceal(endpoint.model), baseUrl: conceal(endpoint.baseUrl) };
  const shownName = `${shown.provider}/${shown.model}`;
  const attributes = modelAttributes(shown.provider, shown.model);
  const wrapAttempt = (ask: AskModel) => withMeter(shownName, ask);
  const askFirst = traced(
    shownName,
    { ...attributes, ...endpointAttributes(shown), ...inChat },
    withOverflowCheck(endpoint, (request) => askEndpoint(endpoint, request, { wrapAttempt })),
  );
  const { fallback } = chosen;
  const ask = fallback
    ? withFallback(endpoint, askFirst, async () => (await openModel({ ...options, brain: fallback, choice: null })).ask)
    : askFirst;
  return { ask, name: `${endpoint.provider}/${endpoint.model}`, attributes, window: () => contextWindowOf(endpoint) };
}

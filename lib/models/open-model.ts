import type { Brain } from "@/lib/core/spec/brain";
import { askEndpoint } from "./ask-endpoint";
import { chooseBrain } from "./choose-brain";
import { contextWindowOf, withOverflowCheck } from "./context-window/context-window";
import { askDemo, demoName, demoWindow } from "./demo/ask-demo";
import { findEndpoint, type KeySource } from "./endpoint";
import { withFallback } from "./fallback";
import type { AskModel } from "./model";

interface OpenedModel {
  ask: AskModel;
  /** As `provider/model`. */
  name: string;
  /** The size of the model's context window in tokens. It may have to ask the model's server. */
  window(): Promise<number>;
}

/**
 * Finds a brain's address and key, and throws `not_set_up` when one is missing.
 * `choice` is the model that the chat was started on in place of its app's: `demo`, `default` or `provider/model`.
 */
export async function openModel({
  brain,
  choice,
  ...keySource
}: KeySource & { brain: Brain; choice: string | null }): Promise<OpenedModel> {
  const chosen = await chooseBrain(brain, choice);
  if (chosen.provider === "demo") return { ask: askDemo, name: demoName, window: async () => demoWindow };

  const endpoint = await findEndpoint(chosen, keySource);
  const { fallback } = chosen;
  const askFirst = withOverflowCheck(endpoint, (request) => askEndpoint(endpoint, request));
  const ask = fallback
    ? withFallback(
        endpoint,
        askFirst,
        async () => (await openModel({ brain: fallback, choice: null, ...keySource })).ask,
      )
    : askFirst;
  return { ask, name: `${endpoint.provider}/${endpoint.model}`, window: () => contextWindowOf(endpoint) };
}

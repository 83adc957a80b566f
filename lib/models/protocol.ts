import type { ModelReply } from "@/lib/core/events/model";
import type { Endpoint } from "./endpoint";
import type { ModelRequest } from "./model";

/**
 * Sends one request in one API's format and reads the reply, calling `onActivity` whenever the server sends anything.
 * It throws a `ProviderError`, or whatever the provider's client throws.
 */
export type Protocol = (
  endpoint: Endpoint,
  request: ModelRequest,
  onActivity: () => void,
) => Promise<Omit<ModelReply, "model">>;

/** Collects a reply's text and reasoning, and passes each piece on as it arrives. */
export function collectText({ onDelta }: ModelRequest) {
  const collected = {
    text: "",
    reasoning: "",
    add(channel: "text" | "reasoning", piece: string | null | undefined): void {
      if (typeof piece !== "string" || piece === "") return;
      collected[channel] += piece;
      onDelta(channel, piece);
    },
  };
  return collected;
}

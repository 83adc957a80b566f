import type { PartialReply } from "./types";

/** The reply that is being written, as far as it has arrived. */
export interface LiveReply {
  draftId: string;
  model: string;
  text: string;
  reasoning: string;
}

/**
 * Adds a streamed piece to the reply. Text that was already received is ignored. A piece that would leave a gap is
 * dropped, since a listener that joins late is sent the whole draft again.
 */
export function addDraft(
  reply: LiveReply | undefined,
  { draftId, model, channel, offset, text }: PartialReply,
): LiveReply | undefined {
  const current = reply?.draftId === draftId ? reply : { draftId, model, text: "", reasoning: "" };
  const known = current[channel];
  if (offset > known.length) return reply;
  return { ...current, [channel]: known + text.slice(known.length - offset) };
}

import type { PartialReply } from "./types";

/** The reply that is being written, as far as it has arrived. */
export interface LiveReply {
  draftId: string;
  model: string;
  text: string;
  reasoning: string;
}

/** Pieces may repeat. One that would leave a gap is dropped, since the start is sent again to whoever joins late. */
export function addDraft(
  reply: LiveReply | undefined,
  { draftId, model, channel, offset, text }: PartialReply,
): LiveReply | undefined {
  const current = reply?.draftId === draftId ? reply : { draftId, model, text: "", reasoning: "" };
  const known = current[channel];
  if (offset > known.length) return reply;
  return { ...current, [channel]: known + text.slice(known.length - offset) };
}

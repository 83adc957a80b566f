import { type Json, mapStrings } from "@/lib/core/json";
import type { AgentEvent, AgentReply } from "./adapter";

const notice = "[Withheld: Sluice could not check this output for secrets.]";

/**
 * The reply to an event whose hooks can't be run, since on an error an agent goes ahead. A call is denied, and a
 * result's output is replaced by `safeOutput` or, without that, withheld. Other events need no reply.
 */
export function uncheckedReply(
  event: AgentEvent | undefined,
  cause: string,
  safeOutput?: Json,
): AgentReply | undefined {
  if (event?.type === "call") return { deny: `Sluice could not check this call, so it was not run. ${cause}` };
  if (event?.type !== "result" || event.output === null) return undefined;
  return { output: safeOutput ?? withhold(event.output), warning: `Sluice ran no hooks on this result. ${cause}` };
}

/**
 * Replaces every string in an output with a notice. The structure and any `type` field stay, since an agent may ignore
 * a replacement of the wrong shape.
 */
export function withhold(output: Json): Json {
  return mapStrings(output, (text, path) => (text === "" || path.at(-1) === "type" ? text : notice));
}

/** The header that says for how many milliseconds an event waited while the server started. */
export const waitedHeader = "sluice-waited-ms";

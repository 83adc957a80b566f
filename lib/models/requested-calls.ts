import type { RequestedCall } from "@/lib/core/events/model";
import { newId } from "@/lib/core/ids";
import type { Json } from "@/lib/core/json";
import type { ProviderToolNames } from "./tool-names";

/** A tool call as the provider sent it. */
export interface StreamedCall {
  id?: string;
  name: string;
  arguments: string;
  echo?: Json;
}

/** Gives each call an id of Sluice's own, and finds the tool that it names. */
export function requestedCalls(streamed: StreamedCall[], names: ProviderToolNames, cutOff: boolean): RequestedCall[] {
  const seen = new Set<string | undefined>();
  return streamed.map((call) => {
    // No text at all means no arguments, unless the reply was cut off before they began.
    const whenEmpty = cutOff && call === streamed.at(-1) ? "{" : "{}";
    const requested: RequestedCall = {
      id: newId("call"),
      tool: names.toolOf(call.name),
      arguments: call.arguments.trim() ? call.arguments : whenEmpty,
    };
    if (call.id && !seen.has(call.id)) requested.providerId = call.id;
    if (call.echo) requested.echo = call.echo;
    seen.add(call.id);
    return requested;
  });
}

import type { ModelMessage, RequestedCall } from "@/lib/core/events/model";
import { parseObject } from "@/lib/core/json";

export type AssistantMessage = Extract<ModelMessage, { role: "assistant" }>;

/** Every request repeats all the earlier calls, so each is checked once. */
const checkedArguments = new WeakMap<RequestedCall, string>();

/** Providers refuse a history in which a call's arguments are not a JSON object. */
export function argumentsToSend(call: RequestedCall): string {
  let checked = checkedArguments.get(call);
  if (checked === undefined) {
    checked = parseObject(call.arguments) ? call.arguments : "{}";
    checkedArguments.set(call, checked);
  }
  return checked;
}

/** Many providers refuse a history with a message that has neither text nor calls. */
export function isEmpty(message: ModelMessage): boolean {
  return message.role !== "tool" && !message.text.trim() && !("calls" in message && message.calls.length > 0);
}

/**
 * Returns the id under which each call goes back: the provider's own where it is `valid` and no earlier call has it,
 * else the end of Sluice's, as nine letters and digits, which every provider takes.
 */
export function providerCallIds(messages: ModelMessage[], valid: RegExp): (callId: string) => string {
  const providerIds = new Map<string, string>();
  const taken = new Set<string>();
  for (const message of messages) {
    if (message.role !== "assistant") continue;
    for (const { id, providerId } of message.calls) {
      if (!providerId || !valid.test(providerId) || taken.has(providerId)) continue;
      providerIds.set(id, providerId);
      taken.add(providerId);
    }
  }
  return (callId) => providerIds.get(callId) ?? callId.replace(/[\W_]/g, "").slice(-9).padStart(9, "0");
}

/** For providers that take system text only at the start, and want the user to speak first and last. */
export function asDialogue(messages: ModelMessage[]): ModelMessage[] {
  const dialogue = messages
    .filter((message) => !isEmpty(message))
    .map((message): ModelMessage => {
      return message.role === "system" ? { role: "user", text: `<system>\n${message.text}\n</system>` } : message;
    });
  const goOn: ModelMessage = { role: "user", text: "Continue." };
  if (dialogue[0]?.role !== "user") dialogue.unshift(goOn);
  if (dialogue.at(-1)?.role === "assistant") dialogue.push(goOn);
  return dialogue;
}

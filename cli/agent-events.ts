import { defaultAgent, findAgent } from "@/lib/core/agents/agents";
import { eventOf, senderOf } from "@/lib/core/agents/read-event";
import { parseObject } from "@/lib/core/json";

/** Whether an event may be a request to run a call. An unreadable event counts as one, so that the call is blocked. */
export function mayBeCall(text: string, agentId?: string): boolean {
  const body = parseObject(text);
  const sender = body && senderOf(body, findAgent(agentId) ?? defaultAgent);
  return !body || !sender || eventOf(sender, body)?.type === "call";
}

/** What to print beside exit code 2, so that the agent can say why its call was blocked. Most need nothing. */
export function printedDenial(reason: string, agentId?: string): string {
  const agent = findAgent(agentId);
  return agent?.ignoresStandardError ? JSON.stringify(agent.write({}, { deny: reason })) : "";
}

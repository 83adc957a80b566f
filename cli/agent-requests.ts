import { once } from "node:events";
import type { IncomingMessage, ServerResponse } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import type { AgentAdapter } from "@/lib/core/agents/adapter";
import { defaultAgent, findAgent } from "@/lib/core/agents/agents";
import { eventOf, senderOf } from "@/lib/core/agents/read-event";
import { uncheckedReply } from "@/lib/core/agents/unchecked";
import { type JsonObject, parseObject } from "@/lib/core/json";
import { limits } from "@/lib/core/limits";

// An agent that gets an error runs its call, or shows its model the result as it is. So its events are treated apart
// from other requests while the server starts and stops.

/** How long a stopping server waits for its unanswered requests. */
const drainMs = 3000;

/** The default agent also has a shorter address. */
const agentAddress = new RegExp(String.raw`^/api/v1/apps/([\w-]+)/(?:agents/([\w-]+)|${defaultAgent.id})(?:\?|$)`);

/** The app and the agent that a request's address names, if it is the address for an agent's events. */
export function agentRouteOf({ method, url = "" }: IncomingMessage) {
  const [, appId, id = defaultAgent.id] = agentAddress.exec(url) ?? [];
  const agent = method === "POST" && findAgent(id);
  return appId && agent ? { appId, agent } : undefined;
}

/** The answer from a server that can't read apps yet: a call is denied, and a result withheld. Nothing for other events. */
export async function answerUnchecked(request: IncomingMessage, agent: AgentAdapter): Promise<JsonObject | undefined> {
  // No one has signed in, so the body is read only as far as the limit on an event.
  const chunks: Buffer[] = [];
  let bytes = 0;
  for await (const chunk of request) {
    bytes += chunk.length;
    if (bytes > limits.resultBytes) return undefined;
    chunks.push(chunk);
  }
  const body = parseObject(new TextDecoder().decode(Buffer.concat(chunks)));
  const sender = body && senderOf(body, agent);
  const reply = sender && uncheckedReply(eventOf(sender, body), "Sluice is starting. Try again in a moment.");
  return reply && sender.write(body, reply);
}

/** Resolves once these responses have been sent, or after `drainMs`. */
export async function drain(responses: Set<ServerResponse>): Promise<void> {
  const sent = Promise.allSettled([...responses].map((response) => once(response, "close")));
  await Promise.race([sent, sleep(drainMs, undefined, { ref: false })]);
}

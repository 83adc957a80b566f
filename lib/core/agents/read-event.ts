import { SluiceError } from "@/lib/core/errors";
import type { JsonObject } from "@/lib/core/json";
import type { AgentAdapter, AgentEvent } from "./adapter";
import { agents } from "./agents";

/**
 * The event in `body`, or nothing if Sluice doesn't act on its kind. It throws for another agent's event, whose sender
 * would misread the answer. `appAddress` is the app's in the API, for the advice on where that event belongs.
 */
export function readEvent(agent: AgentAdapter, body: JsonObject, appAddress: string): AgentEvent | undefined {
  const sender = senderOf(body, agent);
  if (sender === agent) return eventOf(agent, body);
  throw new SluiceError(
    "invalid",
    sender
      ? `This event is in ${sender.name}'s form, not ${agent.name}'s. Send it to ${appAddress}/agents/${sender.id}, ` +
          `or give \`sluice hook\` the option \`--agent ${sender.id}\`.`
      : `This is not one of ${agent.name}'s hook events. For an agent of your own, use ${appAddress}/calls.`,
  );
}

/** Parses `body` in `agent`'s format, without checking that this agent sent it. */
export function eventOf(agent: AgentAdapter, body: JsonObject): AgentEvent | undefined {
  const type = typeOf(agent, body);
  return type && agent.read(body, type);
}

/** The agent whose form fits the body best. Where several fit as well as `expected`, it is that one. */
export function senderOf(body: JsonObject, expected: AgentAdapter): AgentAdapter | undefined {
  const fitOf = (agent: AgentAdapter) =>
    agent.eventName(body) === undefined ? 0 : 1 + (typeOf(agent, body) ? 1 : 0) + (agent.isOwn(body) ? 2 : 0);
  const best = agents.reduce<AgentAdapter>((most, agent) => (fitOf(agent) > fitOf(most) ? agent : most), expected);
  return fitOf(best) > 0 ? best : undefined;
}

function typeOf(agent: AgentAdapter, body: JsonObject): AgentEvent["type"] | undefined {
  const name = agent.eventName(body) ?? "";
  return Object.hasOwn(agent.events, name) ? agent.events[name] : undefined;
}

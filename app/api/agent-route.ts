import { isDeepStrictEqual } from "node:util";
import { failureOf, parseInput } from "@/app/failure";
import type { AgentAdapter, AgentEvent } from "@/lib/core/agents/adapter";
import type { AgentId } from "@/lib/core/agents/agents";
import { withhold } from "@/lib/core/agents/withhold";
import { isSluiceError, SluiceError } from "@/lib/core/errors";
import { type JsonObject, valueAt } from "@/lib/core/json";
import { limits } from "@/lib/core/limits";
import { valueMap } from "@/lib/core/spec/field";
import { answerAgent } from "@/lib/services/outside-agents/answer-agent";
import { redactUnconditionally } from "@/lib/services/outside-agents/redact-unconditionally";
import { authenticate } from "./authenticate";
import { readJson } from "./read-body";

/** Answers one of an outside agent's hook events, in that agent's form. */
export async function agentRoute(request: Request, appId: string, agent: AgentAdapter<AgentId>): Promise<JsonObject> {
  const actor = authenticate(request, appId);
  // A stranger's body is not read. After a fault it is, to learn whether a call waits on the answer.
  await actor.catch((error) => (isSluiceError(error) ? Promise.reject(error) : undefined));
  const body = parseInput(valueMap, await readJson(request, limits.resultBytes));
  const name = agent.eventName(body);
  if (name === undefined) throw new SluiceError("invalid", `This is not one of ${agent.name}'s hook events.`);
  const type = valueAt(agent.events, [name]) as AgentEvent["type"] | undefined;
  if (!type) return {};

  let event: AgentEvent | undefined;
  try {
    event = agent.read(body, type);
    return agent.write(body, await answerAgent(await actor, { appId, agent }, event));
  } catch (error) {
    if (isSluiceError(error) && error.code === "not_found") throw error;
    // On any status but 2xx, an agent runs the call, or shows its model the output as it is.
    if (type === "call") {
      const deny = `Sluice could not check this call, so it was not run. ${(await failureOf(error)).message}`;
      return agent.write(body, { deny });
    }
    if (event?.type !== "result") throw error;
    const sent = event.output;
    const output = await actor.then(() => redactUnconditionally(appId, sent)).catch(() => withhold(sent));
    if (isDeepStrictEqual(output, sent)) throw error;
    const warning = `Sluice ran no hooks on this result. ${(await failureOf(error)).message}`;
    return agent.write(body, { output, warning });
  }
}

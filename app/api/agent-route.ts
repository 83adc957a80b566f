import { isDeepStrictEqual } from "node:util";
import { failureOf, parseInput } from "@/app/failure";
import type { AgentAdapter } from "@/lib/core/agents/adapter";
import type { AgentId } from "@/lib/core/agents/agents";
import { readEvent } from "@/lib/core/agents/read-event";
import { uncheckedReply, waitedHeader } from "@/lib/core/agents/unchecked";
import { isSluiceError } from "@/lib/core/errors";
import type { JsonObject } from "@/lib/core/json";
import { limits } from "@/lib/core/limits";
import { valueMap } from "@/lib/core/spec/field";
import { settings } from "@/lib/host/settings";
import { answerAgent } from "@/lib/services/outside-agents/answer-agent";
import { redactUnconditionally } from "@/lib/services/outside-agents/redact-unconditionally";
import { authenticate } from "./authenticate";
import { type RequestParts, readJson } from "./read-body";

/** Answers one of an outside agent's hook events, in that agent's format. */
export async function agentRoute(
  request: RequestParts,
  appId: string,
  agent: AgentAdapter<AgentId>,
): Promise<JsonObject> {
  const actor = authenticate(request, appId);
  // The body of an unauthenticated request is not read. After a server error it is, to learn whether a tool call waits
  // for the answer.
  await actor.catch((error) => (isSluiceError(error) ? Promise.reject(error) : undefined));
  const body = parseInput(valueMap, await readJson(request, limits.resultBytes));
  const event = readEvent(agent, body, `${settings().publicUrl}/api/v1/apps/${appId}`);
  if (!event) return {};

  try {
    const waitedMs = Number(request.headers.get(waitedHeader));
    return agent.write(body, await answerAgent(await actor, { appId, agent, waitedMs }, event));
  } catch (error) {
    if (isSluiceError(error) && error.code === "not_found") throw error;
    const output = event.type === "result" ? event.output : null;
    const redacted =
      output === null ? null : await actor.then(() => redactUnconditionally(appId, output)).catch(() => undefined);
    if (event.type !== "call" && isDeepStrictEqual(redacted, output)) throw error;
    return agent.write(body, uncheckedReply(event, (await failureOf(error)).message, redacted) ?? {});
  }
}

// The entry of the bundle that `sluice hook --local` loads for every event. It must not come to import zod.
import { mayBeCall, printedDenial } from "@/cli/agent-events";
import type { AgentAdapter, AgentEvent } from "@/lib/core/agents/adapter";
import { defaultAgent, requireAgent } from "@/lib/core/agents/agents";
import { readEvent } from "@/lib/core/agents/read-event";
import { uncheckedReply } from "@/lib/core/agents/unchecked";
import { messageOf, SluiceError } from "@/lib/core/errors";
import { type JsonObject, jsonText, parseObject } from "@/lib/core/json";
import { formatBytes, limits } from "@/lib/core/limits";
import { answerLocally } from "./answer-locally";
import { runBackground, startBackground } from "./background";
import { type Connection, findConnection } from "./connection";
import { readPolicy } from "./policy-cache";
import { print, readInput } from "./standard-streams";

/**
 * Answers the event on standard input from the cached policy, and gives that event. If it can't, a call is blocked by
 * exit code 2, and a result is withheld. `launcher` is the file that starts the client.
 */
export async function localHook(appId: string, agentId: string | undefined, launcher: string) {
  const bytes = await readInput();
  const text = bytes.toString().trim();
  let read: { agent: AgentAdapter; body: JsonObject; event?: AgentEvent } | undefined;
  let connection: Connection | undefined;
  try {
    const agent = requireAgent(agentId ?? defaultAgent.id);
    const body = parseObject(text);
    if (!body) throw new SluiceError("invalid", "Give the agent's event on standard input, as a JSON object.");
    const event = readEvent(agent, body, `/api/v1/apps/${appId}`);
    read = { agent, body, event };
    if (!event) return await print("{}");
    if (event.problem) throw new SluiceError("invalid", event.problem);
    if (bytes.length > limits.resultBytes) {
      throw new SluiceError("too_large", `The event is larger than ${formatBytes(limits.resultBytes)}.`);
    }
    connection = findConnection(appId);
    await print(jsonText(agent.write(body, await answerLocally(connection, agent, event))));
    startBackground(connection, launcher);
    return event;
  } catch (error) {
    // A full queue is emptied only by delivering it.
    if (connection && readPolicy(connection)) startBackground(connection, launcher);
    const withheld = read?.event?.type === "result" && uncheckedReply(read.event, messageOf(error));
    if (read && withheld) return await print(jsonText(read.agent.write(read.body, withheld)));
    const blocks = mayBeCall(text, agentId);
    const outcome = blocks ? "Sluice could not check this call, so it was not run." : "Sluice missed this event.";
    const reason = `${outcome} ${messageOf(error)}`;
    if (blocks) await print(printedDenial(reason, agentId));
    process.stderr.write(`${reason}\n`);
    process.exitCode = blocks ? 2 : 1;
  }
}

/** The hidden `background APP` command, which delivers the app's queued events and refreshes its policy. */
export function background(appId: string): Promise<never> {
  return runBackground(findConnection(appId));
}

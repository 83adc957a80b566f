import { isDeepStrictEqual } from "node:util";
import { profileOf } from "@/lib/core/agents/agents";
import { outsideTool } from "@/lib/core/agents/outside-tools";
import type { RequestBody } from "@/lib/core/agents/request";
import { failure } from "@/lib/core/catalog/tool";
import { changedFacts } from "@/lib/core/events/changed-facts";
import type { ClientState } from "@/lib/core/events/client-state";
import type { StreamState } from "@/lib/core/events/stream-state";
import { newId } from "@/lib/core/ids";
import { limits } from "@/lib/core/limits";
import type { MachineFacts } from "@/lib/core/meaning/meaning";
import { headerOf } from "@/lib/engine/calls/call";
import type { Context } from "@/lib/engine/context/context";
import { recordPlan } from "@/lib/engine/hooks/record-plan";
import type { StreamLog } from "@/lib/store/log/stream-log";

/**
 * Chooses a request's id. A result reuses the id of its call, if that is running and not `isTaken`. Any other gets a
 * new id.
 */
export function requestIdFor(body: RequestBody, { running }: ClientState, isTaken: (id: string) => boolean): string {
  if (body.type !== "result") return newId(body.type === "call" ? "call" : "req");
  const calls = [...running].filter(
    ([id, { ref, started }]) => ref === body.ref && started.tool === body.tool && !isTaken(id),
  );
  // Some agents give their calls no ids, so only the arguments tell those that run at once apart.
  const [callId] =
    calls.findLast(([, { started }]) => isDeepStrictEqual(started.params, body.params)) ?? calls.at(-1) ?? [];
  return callId ?? newId("call");
}

/** Adds a request to the log. Its events are added synchronously, so no commit can store only some of them. */
export async function recordRequest(
  body: RequestBody,
  ids: { requestId: string; forwardId?: string },
  context: Context,
): Promise<void> {
  const { log, appVersion, agent } = context;
  const header = { ...ids, appVersion, agentId: agent.id };
  if (body.type !== "result") {
    if (body.type === "prompt") closeUnreported(log);
    if (body.type === "call") closeUnreported(log, { keep: limits.unreportedCalls - 1 });
    return void log.add({
      type: "client.asked",
      data: { ...header, ...concealed(body, context), facts: factsToStore(body.facts, log.state) },
    });
  }

  const { tool, ending, ms } = body;
  const params = log.redaction.arguments(ids.requestId, body.params);
  const result = log.redaction.result(ids.requestId, context.secrets.conceal(body.result));
  const call = {
    id: ids.requestId,
    tool: outsideTool(tool, profileOf(log.state.client.kind), params),
    params,
    by: { type: "agent" },
  } as const;
  // A call that the agent asked about first keeps the machine facts from before it ran. For any other, the facts that
  // came with its result are stored before its hooks are planned.
  const facts = log.state.client.running.has(call.id) ? undefined : factsToStore(body.facts, log.state);
  if (facts) log.add({ type: "machine.observed", data: { facts } });
  await recordPlan(call.id, { event: "tool_end", call: { ...call, result } }, context, (redacted) => {
    log.add({ type: "client.asked", data: { ...header, type: "result", local: body.local } });
    // The record must have the arguments that ran, which its user or another of its hooks may have changed.
    if (!isDeepStrictEqual(log.state.client.running.get(call.id)?.started.params, params)) {
      log.add({ type: "call.started", data: { ...headerOf(call), params } });
    }
    log.add({ type: "call.finished", data: { ...headerOf(call), ending, result: redacted?.result ?? result, ms } });
  });
}

function factsToStore(given: MachineFacts | undefined, state: StreamState): MachineFacts | undefined {
  if (!given) return undefined;
  const stored = state.factsOf();
  const cwd = given.cwd || undefined;
  return changedFacts(stored, { ...given, cwd, project: given.project || stored.project || cwd });
}

/** A request without the values of the app's secrets in what the user or the model wrote. */
function concealed(request: Exclude<RequestBody, { type: "result" }>, { secrets }: Context) {
  if (request.type === "call") return request;
  return request.type === "input"
    ? { ...request, message: secrets.conceal(request.message) }
    : { ...request, text: secrets.conceal(request.text) };
}

const unreported = failure("The agent reported no result, so the call was probably declined or interrupted there.", {
  unreported: true,
});

/**
 * Marks the calls that the agent has reported no result for as cancelled, except for the latest `keep`. An agent says
 * nothing of a call that its user declines. No hook fires, since nothing is known to have run.
 */
export function closeUnreported(log: StreamLog, { keep = 0 } = {}): void {
  const { running } = log.state.client;
  for (const { started } of running.values()) {
    if (running.size <= keep) return;
    const { params: _, ...header } = started;
    log.add({ type: "call.finished", data: { ...header, ending: "cancelled", result: unreported, ms: 0 } });
  }
}

import { failure } from "@/lib/core/catalog/tool";
import type { OpenRequest } from "@/lib/core/events/client-state";
import { momentId, toolCalled } from "@/lib/core/events/moments";
import { stepsWithIds } from "@/lib/core/events/planned-action";
import type { EventData } from "@/lib/core/events/types";
import { checkGates } from "@/lib/core/rules/gates";
import { admit } from "@/lib/engine/calls/admit";
import { headerOf } from "@/lib/engine/calls/call";
import { dispatch } from "@/lib/engine/calls/dispatch";
import { settle } from "@/lib/engine/calls/settle";
import { type Context, done, suspended } from "@/lib/engine/context/context";
import { fireHooks } from "@/lib/engine/hooks/fire";
import { openSession } from "@/lib/engine/session/open-session";
import type { StreamLog } from "@/lib/store/log/stream-log";

type Conclusion = Omit<EventData["client.answered"], "requestId">;
export type Served = typeof suspended | { type: "done"; conclusion?: Conclusion };
type Request<Type> = Extract<OpenRequest, { type: Type }>;

const by = { type: "agent" } as const;

/** Takes an outside agent's request as far as it can go. Like a turn, it skips whatever the log already has. */
export async function serveRequest(request: OpenRequest, context: Context): Promise<Served> {
  const { requestId } = request;
  if (request.isFirst && (await openSession(requestId, context)).type === "suspended") return suspended;

  switch (request.type) {
    case "prompt":
      return fireHooks(requestId, { event: "turn_start" }, context);
    case "call":
      return context.log.state.client.kind === "mcp" ? runCall(request, context) : admitCall(request, context);
    case "result":
      return settleCall(request, context);
    case "stop":
      return stop(request, context);
  }
}

async function runCall({ requestId: id, tool, params }: Request<"call">, context: Context): Promise<Served> {
  const outcome = await dispatch({ id, tool, params, by, timeout: context.app.runtime.timeout }, context);
  return outcome.type === "suspended" ? outcome : done;
}

async function admitCall({ requestId: id, tool, params }: Request<"call">, context: Context): Promise<Served> {
  const { log, secrets } = context;
  const admission = await admit({ id, tool, params, by }, context);
  if (admission.type !== "admitted") return admission.type === "suspended" ? admission : done;

  const { call } = admission;
  if (!log.state.ledger.call(id).started) {
    const final = await secrets.fillLate(call.params, call.late, { shown: true });
    log.add({ type: "call.started", data: { ...headerOf(call), params: final } });
  }
  const gate = checkGates({ ...context, tool: call.tool, by });
  return { type: "done", conclusion: gate.type === "ask" ? { ask: gate.reason } : {} };
}

async function settleCall({ requestId: id }: Request<"result">, context: Context): Promise<Served> {
  const { state } = context.log;
  const { started, finished } = state.ledger.call(id);
  const tool = started && toolCalled(state, context.tools, started);
  if (!tool || !finished) throw new Error(`The result of ${id} was not recorded with its request.`);
  const outcome = await settle({ id, tool, params: started.params, by }, finished, context);
  return outcome.type === "suspended" ? outcome : done;
}

async function stop({ requestId, again }: Request<"stop">, context: Context): Promise<Served> {
  const { app, log, secrets } = context;
  if ((await fireHooks(requestId, { event: "stop" }, context)).type === "suspended") return suspended;

  const id = momentId(requestId, "stop");
  const steps = (log.state.ledger.plans.get(id)?.fired ?? []).flatMap((hook) => stepsWithIds(id, hook));
  const gate = steps.map(({ step }) => step).find((step) => step.type === "gate" && !step.allow);
  if (gate?.type === "gate" && !again && app.runtime.max_stop_retries > 0) {
    const { reason } = await secrets.fillLate(gate, gate.late, { shown: true });
    return { type: "done", conclusion: { sentBack: reason } };
  }
  const ending = await fireHooks(requestId, { event: "turn_end" }, context);
  return ending.type === "suspended" ? ending : { type: "done", conclusion: { endsTurn: true } };
}

const unreported = failure("Claude Code reported no result, so the call was probably declined or interrupted there.", {
  unreported: true,
});

/** Claude Code says nothing of a call that its user declines. No hook fires, since nothing is known to have run. */
export function closeUnreported(log: StreamLog): void {
  for (const { started } of [...log.state.client.running.values()]) {
    const { params: _, ...header } = started;
    log.add({ type: "call.finished", data: { ...header, ending: "cancelled", result: unreported, ms: 0 } });
  }
}

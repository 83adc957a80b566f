import type { LimitFunction } from "p-limit";
import { moduleIdOf } from "@/lib/core/catalog/mcp-servers";
import { findTool } from "@/lib/core/catalog/toolbox";
import { isAskedByAgent } from "@/lib/core/decision/checks";
import { refusalByGate, whyMessageRefused } from "@/lib/core/decision/hook-steps";
import type { OpenRequest } from "@/lib/core/events/client-state";
import { inputMoment, toolCalled } from "@/lib/core/events/moments";
import type { EventData } from "@/lib/core/events/types";
import { admit } from "@/lib/engine/calls/admit";
import { headerOf } from "@/lib/engine/calls/call";
import { dispatch } from "@/lib/engine/calls/dispatch";
import { finishCall } from "@/lib/engine/calls/finish-call";
import { type Context, done, suspended } from "@/lib/engine/context/context";
import { fireForSteps, fireHooks } from "@/lib/engine/hooks/fire";
import { openSession } from "@/lib/engine/session/open-session";

type Conclusion = Omit<EventData["client.answered"], "requestId">;
/** How far a request got: it has to wait, or it is done, with any fields to add to its answer. */
export type Outcome = typeof suspended | { type: "done"; conclusion?: Conclusion };
type Request<Type> = Extract<OpenRequest, { type: Type }>;

const by = { type: "agent" } as const;

/** Locks for the work that a session's concurrent requests must do one at a time. */
export interface RequestLocks {
  /** Setting the session up. */
  opening: LimitFunction;
  /** Running a tool that may read something, change it and write it back. */
  editing: LimitFunction;
}

/** Takes an outside agent's request as far as it can go. Like a turn, it skips whatever the log already has. */
export async function serveRequest(request: OpenRequest, context: Context, locks: RequestLocks): Promise<Outcome> {
  const { requestId } = request;
  const { requests, kind } = context.log.state.client;
  const runsTools = kind === "mcp";
  const [oldest] = requests.values();
  // Sluice's own tools need the session set up, so their calls wait for that even when another request came first.
  if (oldest?.isFirst && (oldest === request || runsTools)) {
    const opening = await locks.opening(() =>
      requests.has(oldest.requestId) ? openSession(oldest.requestId, context) : done,
    );
    if (opening.type === "suspended" && oldest === request) return suspended;
  }

  switch (request.type) {
    case "prompt": {
      const steps = await fireForSteps(requestId, { event: "turn_start" }, context);
      return "type" in steps ? steps : { type: "done", conclusion: { refusal: whyMessageRefused(steps) } };
    }
    case "call":
      return runsTools ? runCall(request, context, locks) : admitCall(request, context);
    case "result":
      return finishReportedCall(request, context);
    case "input":
      return fireHooks(requestId, inputMoment(request), context);
    case "stop":
      return stop(request, context);
  }
}

async function runCall(request: Request<"call">, context: Context, { editing }: RequestLocks): Promise<Outcome> {
  const { requestId: id, tool, params } = request;
  const run = () => dispatch({ id, tool, params, by, timeout: context.app.runtime.timeout }, context);
  const found = findTool(context.tools, tool);
  const edits = found?.effect === "postgres" || (found?.effect === "outside" && moduleIdOf(found) === "filesystem");
  const outcome = await (edits ? editing(run) : run());
  return outcome.type === "suspended" ? outcome : done;
}

async function admitCall({ requestId: id, tool, params }: Request<"call">, context: Context): Promise<Outcome> {
  const { log, secrets } = context;
  const admission = await admit({ id, tool, params, by }, context);
  if (admission.type !== "allowed") return admission.type === "suspended" ? admission : done;

  const { call, ask } = admission;
  if (!log.state.ledger.call(id).started) {
    const final = await secrets.fillLate(call.params, call.late, { shown: true });
    log.add({ type: "call.started", data: { ...headerOf(call), params: final } });
  }
  return { type: "done", conclusion: ask && isAskedByAgent(call, ask) ? { ask: ask.reason } : {} };
}

async function finishReportedCall({ requestId: id }: Request<"result">, context: Context): Promise<Outcome> {
  const { state } = context.log;
  const { started, finished } = state.ledger.call(id);
  const tool = started && toolCalled(state, context.tools, started);
  if (!tool || !finished) throw new Error(`The result of ${id} was not recorded with its request.`);
  const outcome = await finishCall({ id, tool, params: started.params, by }, finished, context);
  return outcome.type === "suspended" ? outcome : done;
}

async function stop({ requestId, again }: Request<"stop">, context: Context): Promise<Outcome> {
  const steps = await fireForSteps(requestId, { event: "stop" }, context);
  if ("type" in steps) return steps;
  const gate = refusalByGate(steps);
  if (gate && !again && context.app.runtime.max_stop_retries > 0) {
    return { type: "done", conclusion: { sentBack: gate.reason } };
  }
  const ending = await fireHooks(requestId, { event: "turn_end" }, context);
  return ending.type === "suspended" ? ending : { type: "done", conclusion: { endsTurn: true } };
}

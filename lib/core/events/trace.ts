import { runSync } from "@/lib/core/decision/awaiting";
import { decideCall } from "@/lib/core/decision/decide-call";
import { recordedSteps } from "@/lib/core/decision/hook-steps";
import type { CallScope } from "@/lib/core/decision/types";
import { type CallReading, readingOf } from "@/lib/core/meaning/describe";
import { meaningOf } from "@/lib/core/meaning/meaning-of";
import { hooksOf } from "@/lib/core/rules/agent-hooks";
import type { MomentCall, PlanState } from "@/lib/core/rules/moment";
import { plan, type Skip } from "@/lib/core/rules/plan";
import type { HookEvent } from "@/lib/core/spec/hooks/events";
import { askedCall } from "./asked-call";
import { momentId, recentMessagesOf, recordedCall, toolCalled } from "./moments";
import type { FiredHook } from "./planned-action";
import type { StreamState } from "./stream-state";
import type { EventData } from "./types";

export type TraceEntry = (({ type: "fired" } & FiredHook) | Omit<Skip, "reason">) & { reason: string };

interface TraceScope extends CallScope {
  session: PlanState["session"];
  /** In an agent's pipeline, the agent's chat, whose messages conditions read. */
  chat?: StreamState;
}

/**
 * What every hook did about a past event, and why. The log keeps only the actions of those that fired, so the planner
 * is run again for the reasons. `state` is the stream's state when the plan was made.
 */
export function traceOfPlan(planned: EventData["hooks.planned"], state: StreamState, scope: TraceScope): TraceEntry[] {
  const { app, agent, tools, chat } = scope;
  const session = { ...scope.session, user: planned.user, agent: state.agentName(planned.agentId) };
  const facts = state.factsOf(planned.callId);
  const { event, error, now, counts, tallies = {}, fired } = planned;
  const moment = { event, error, notification: planned.notification, call: callSeenBy(planned, state, scope) };
  const recentMessages = chat ? recentMessagesOf(chat) : recentMessagesOf(state, event);

  return plan(hooksOf(app, agent), moment, {
    now,
    counts,
    tallies,
    recentMessages,
    turnCalls: state.turnCalls,
    prompt: state.view.prompt,
    session,
    facts,
    tools,
  }).decisions.map((decision) => {
    const { hookId } = decision;
    const recorded = fired.find((hook) => hook.hookId === hookId);
    if (recorded) {
      const reason =
        decision.type === "fired" ? decision.reason() : "its condition held before the result was redacted";
      return { type: "fired", ...recorded, reason };
    }
    if (decision.type === "skipped") return { ...decision, reason: decision.reason() };
    return {
      type: "skipped",
      hookId,
      cause: "condition",
      reason: "its condition did not hold before the result was redacted",
    };
  });
}

/** How the hooks on a past event read its call. */
export function readingAt(
  planned: EventData["hooks.planned"],
  state: StreamState,
  scope: CallScope,
): CallReading | undefined {
  const call = callSeenBy(planned, state, scope);
  return call && readingOf(meaningOf(call, state.factsOf(planned.callId)));
}

/** The log has a call's arguments once it has started or been refused. Before that, its decision is followed again. */
function callSeenBy({ event, callId }: EventData["hooks.planned"], state: StreamState, scope: CallScope) {
  if (callId === undefined) return undefined;
  let seen = recordedCall(state, callId, scope.tools);
  const asked = !seen && askedCall(state, callId, scope.tools);
  if (!asked) return seen;
  const fireHooks = (reached: HookEvent, call: MomentCall) => {
    if (reached === event) seen = call;
    return recordedSteps(state.ledger, momentId(callId, reached));
  };
  const request = { ...asked, name: asked.tool, tool: toolCalled(state, scope.tools, asked) };
  // The checks are known to have passed, so only the rewrites matter.
  runSync(decideCall(request, { ...scope, reached: "approval", fireHooks }));
  return seen;
}

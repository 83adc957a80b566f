import { canonicalParams } from "@/lib/core/catalog/params";
import type { ToolDeclaration } from "@/lib/core/catalog/tool";
import type { Moment, PlanState } from "@/lib/core/rules/moment";
import { plan, type Skip } from "@/lib/core/rules/plan";
import type { Hook } from "@/lib/core/spec/hooks/hook";
import { recentMessagesOf, recordedCall } from "./moments";
import type { FiredHook } from "./planned-action";
import type { StreamState } from "./stream-state";
import type { EventData } from "./types";

export type TraceEntry = (({ type: "fired" } & FiredHook) | Omit<Skip, "reason">) & { reason: string };

interface Surroundings {
  hooks: Hook[];
  tools: ToolDeclaration[];
  session: PlanState["session"];
}

/**
 * What every hook did about a past event, and why. The log keeps only the actions of those that fired, so the planner
 * is asked again for the reasons. `state` is the stream folded up to the plan.
 */
export function traceOfPlan(
  planned: EventData["hooks.planned"],
  state: StreamState,
  { hooks, tools, session }: Surroundings,
): TraceEntry[] {
  const { event, error, callId, now, counts, tallies = {}, fired } = planned;
  const call = callId === undefined ? undefined : recordedCall(state, callId, tools);
  const moment: Moment = { event, error, call: call && { ...call, params: canonicalParams(call.tool, call.params) } };
  const recentMessages = recentMessagesOf(state, event);

  return plan(hooks, moment, { now, counts, tallies, recentMessages, session, tools }).decisions.map((decision) => {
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

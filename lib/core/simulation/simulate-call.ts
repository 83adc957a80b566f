import { problemWith } from "@/lib/core/catalog/params";
import { runSync } from "@/lib/core/decision/awaiting";
import { decideCall } from "@/lib/core/decision/decide-call";
import type { Ask, CallDecision, CallEnvironment, CallRequest, Refusal } from "@/lib/core/decision/types";

/** `by` is the id of a hook, a rule or a capability gate. */
export type RefusedOutcome = { type: "refused"; by: string; reason: string };

/** A call's outcome before any person has answered, as tests and backtests report it. */
export type SimulatedOutcome = { type: "runs" } | ({ type: "asks" } & Ask) | RefusedOutcome;

/** Runs `decideCall` synchronously, for a caller that already has every answer. */
export function simulateCall(request: CallRequest, env: CallEnvironment): CallDecision {
  const decision = runSync(
    decideCall(request, { validateArguments: ({ tool, params }) => problemWith(tool, params), ...env }),
  );
  if (decision.type === "suspended") throw new Error("A simulation has nothing to wait for.");
  return decision;
}

export function outcomeOf(decision: CallDecision): SimulatedOutcome {
  if (decision.ask) return { type: "asks", ...decision.ask };
  return decision.type === "refused" ? refusedOutcome(decision) : { type: "runs" };
}

export function refusedOutcome({ source, refuser, reason }: Refusal): RefusedOutcome {
  return { type: "refused", by: source ?? refuser, reason };
}

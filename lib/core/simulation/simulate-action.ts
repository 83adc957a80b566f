import { findTool } from "@/lib/core/catalog/toolbox";
import { isFatal } from "@/lib/core/decision/hook-steps";
import type { CallScope, HookStep, StepOutcome } from "@/lib/core/decision/types";
import type { FiredHook, PlannedStep } from "@/lib/core/events/planned-action";
import { simulateCall } from "./simulate-call";

/** Predicts the outcome of each step of a hook that fires, without running any. */
export function simulateAction({ hookId, action }: FiredHook, scope: CallScope): HookStep[] {
  if (action.type !== "chain") return [{ hookId, step: action, outcome: simulateStep(hookId, action, scope) }];
  let isStopped = false;
  return action.actions.flatMap((part) => {
    const steps = simulateAction({ hookId, action: part }, scope);
    if (isStopped) return steps.map((each): HookStep => ({ ...each, outcome: { type: "unreached" } }));
    isStopped = steps.some(
      ({ outcome }) =>
        outcome.type === "fails" && (action.stopOnFailure || (part.type !== "chain" && isFatal(outcome))),
    );
    return steps;
  });
}

function simulateStep(hookId: string, step: PlannedStep, scope: CallScope): StepOutcome {
  if (step.type === "broken") return { type: "fails", message: step.error, onError: step.onError };
  if (step.type !== "call" || step.runOn) return { type: "runs" };
  const decision = simulateCall(
    { name: step.tool, tool: findTool(scope.tools, step.tool), params: step.params, by: { type: "hook", hookId } },
    // A secret is filled in only when the step runs, so arguments that hold one can't be judged here.
    step.late ? { ...scope, validateArguments: undefined } : scope,
  );
  if (decision.type === "refused") return { type: "fails", message: decision.reason, onError: step.onError };
  return { type: decision.ask ? "asks" : "runs" };
}

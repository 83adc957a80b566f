import { splitToolId } from "@/lib/core/catalog/tool";
import { hasOutsideEffect, type PlannedAction, type PlannedStep, stepsWithIds } from "./planned-action";
import type { EventData } from "./types";

/** What a step in one of these modules does before a call can change that call's result. */
const fileModules = ["shell", "filesystem", "workspace"];

interface Situation {
  /** A step that fails, or that its chain never reaches, would refuse the call. */
  failureRefuses: boolean;
  /** Sluice is about to run the agent's tool itself. */
  precedesTool: boolean;
}

/**
 * The ids of the steps in a plan that can run after an outside agent has been answered, because the answer doesn't
 * depend on them. `runsTools` is whether Sluice runs that agent's tools.
 */
export function deferrableSteps(
  { event, momentId, fired }: Pick<EventData["hooks.planned"], "event" | "momentId" | "fired">,
  { runsTools }: { runsTools: boolean },
): Set<string> {
  const hooks = fired.map((hook) => ({ action: hook.action, steps: stepsWithIds(momentId, hook) }));
  // A gate refuses as soon as it is planned, even if a step before it fails.
  const isRefused = hooks.some(({ steps }) => steps.some(({ step }) => step.type === "gate" && !step.allow));
  const situation = {
    failureRefuses: event === "tool_start" && !isRefused,
    precedesTool: runsTools && !isRefused && (event === "tool_start" || event === "session_start"),
  };

  return new Set(
    hooks.flatMap(({ action, steps }) => {
      const lastAffecting = steps.findLastIndex(({ step }) => affectsAnswer(step, situation));
      const lastCall = steps.findLastIndex(({ step }) => step.type === "call" && affectsAnswer(step, situation));
      const lastToReach = situation.failureRefuses ? steps.length - 1 : lastAffecting;
      // A call may read what an earlier step of its chain wrote, and a step that fails may stop its chain.
      const free = steps.filter(
        ({ step }, index) =>
          !affectsAnswer(step, situation) &&
          index > lastCall &&
          !(index < lastToReach && (stopsOnFailure(action) || raises(step))),
      );
      // Steps with no effect take no time, so they are deferred only to keep their order after a deferred step.
      const firstEffect = free.findIndex(({ step }) => hasOutsideEffect(step));
      return firstEffect < 0 ? [] : free.slice(firstEffect).map(({ id }) => id);
    }),
  );
}

function affectsAnswer(step: PlannedStep, { failureRefuses, precedesTool }: Situation): boolean {
  switch (step.type) {
    case "inject":
    case "rewrite_params":
      return true;
    case "rewrite_result":
      // Redaction is done when the plan is made, before any step runs.
      return Object.keys(step.set).length + step.remove.length > 0 || Boolean(step.append || step.note);
    case "call":
      return (
        Boolean(step.tell || step.join || step.runOn) ||
        step.onError === "inject" ||
        (failureRefuses && raises(step)) ||
        (precedesTool && fileModules.includes(splitToolId(step.tool).module))
      );
    case "gate":
    case "ask":
    case "compact":
      return false;
    default:
      return failureRefuses;
  }
}

function raises(step: PlannedStep): boolean {
  return "onError" in step && (step.onError === "raise" || step.onError === "block");
}

function stopsOnFailure(action: PlannedAction): boolean {
  return action.type === "chain" && (action.stopOnFailure || action.actions.some(stopsOnFailure));
}

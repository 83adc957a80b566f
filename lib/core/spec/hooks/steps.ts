// This file is separate from the hook's schema, so that the local client can read hooks without loading zod.
import type { Action } from "./actions";
import type { Step } from "./hook";

/** The steps of an action in order, with nested chains flattened. */
export function stepsOf(action: Action): Step[] {
  return action.type === "chain" ? action.actions.flatMap(stepsOf) : [action];
}

/** The tool that a step calls in Sluice, as the file spells it. */
export function destinationOf(step: Step): string | undefined {
  switch (step.type) {
    case "pipe":
      return step.to;
    case "shell":
      return isLocalAction(step) ? undefined : "shell.bash";
    case "lsp_diagnose":
      return "lsp.notify_change";
    case "module_action":
    case "module_action_inject":
      return step.module ? `${step.module}.${step.action}` : step.action;
    default:
      return undefined;
  }
}

/** Whether it is a command that runs on an outside agent's machine. */
export function isLocalAction(step: Step): boolean {
  return step.type === "shell" && step.run_on === "agent";
}

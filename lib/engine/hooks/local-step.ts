import { resultForModel } from "@/lib/core/events/model-view";
import type { DueStep } from "@/lib/core/events/plan-progress";
import { type LocalStep, localActionsNotAllowed, reportedFor } from "@/lib/core/local/local-decision";
import type { Context } from "@/lib/engine/context/context";

/**
 * The outcome that an outside agent's machine reported for a step. A local action with no report gets an error, since
 * it did not run. Any other step with no report gets nothing, and is left for the server to run.
 */
export function localStepOf({ id, step }: Pick<DueStep, "id" | "step">, local: Context["local"]) {
  const reported = reportedFor(id, local?.steps);
  if (reported || step.type !== "call" || !step.runOn) return reported;
  const error = local ? "This command was due only after the agent's machine had decided." : localActionsNotAllowed;
  return { key: id, ms: 0, error } satisfies LocalStep;
}

/** Adds a command that ran on the agent's machine to the log. Gives the message of the step's failure, if it failed. */
export function recordLocalStep({ id, hookId, step }: DueStep, { result, error, ms }: LocalStep, { log }: Context) {
  if (!result || step.type !== "call") return error ?? "It did not run.";
  const header = { callId: id, tool: step.tool, by: { type: "hook", hookId } } as const;
  log.add({ type: "call.started", data: { ...header, params: step.params } });
  log.add({ type: "call.finished", data: { ...header, ending: result.success ? "succeeded" : "failed", result, ms } });
  if (result.success) return undefined;
  if (step.onError === "inject") {
    const text = `The hook ${hookId} failed: ${resultForModel(result)}`;
    log.add({ type: "message.injected", data: { role: "system", text, placement: "end", by: header.by, about: id } });
  }
  return result.error ?? "It failed.";
}

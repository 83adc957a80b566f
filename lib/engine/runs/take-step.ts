import { findTool } from "@/lib/core/catalog/toolbox";
import { isSluiceError } from "@/lib/core/errors";
import { actionId } from "@/lib/core/events/planned-action";
import type { RunEventData } from "@/lib/core/events/run-events";
import type { RunState, StepView } from "@/lib/core/events/run-state";
import { isTemplate, type PipelineStep } from "@/lib/core/spec/pipeline/pipeline";
import { renderArgs, renderTemplate } from "@/lib/core/template/render-step";
import { type Context, done, type Progress, suspended } from "@/lib/engine/context/context";
import { wake } from "@/lib/store/log/streams";
import { whyCut } from "./cut-values";

type Ending = Omit<RunEventData["step.finished"], "stepId">;

/** `failure` is set when it was the tool that failed, which is all that another attempt could mend. */
type Attempt = typeof suspended | { type: "ended"; ending: Ending; failure?: "passing" | "lasting" };

/** The waits before these come to about two minutes. */
const retriesWhenScheduled = 7;
const longestWaitMs = 60_000;

/** Takes a step to its end, or to where it must wait. `step` is the fold's own, so it follows what is added here. */
export async function takeStep(step: StepView, run: RunState, context: Context): Promise<Progress> {
  const { log } = context;
  const { id: stepId, retryAt } = step;
  const finish = (ending: Ending) => {
    log.add({ type: "step.finished", data: { stepId, ...ending } });
    return done;
  };
  const waitUntil = async (at: Date) => {
    await log.atomically((tx) => wake(tx, log.id, { at }));
    return suspended;
  };

  if (retryAt && run.cancelled) return finish({ status: "cancelled", error: step.error ?? undefined });
  if (retryAt && Date.parse(retryAt) > Date.now()) return waitUntil(new Date(retryAt));
  if (retryAt || !step.callId) {
    log.add({ type: "step.started", data: { stepId, callId: callIdOf(stepId, step.attempts + 1) } });
  }

  const written = run.definitionOf(step);
  const cut = whyCut(written, run);
  if (cut) return finish({ status: "failed", error: cut });
  const attempt = await (isTemplate(written) ? fillIn(written, run) : call(written, step, run, context));
  if (attempt.type === "suspended") return attempt;

  const { ending, failure } = attempt;
  const byDefault = failure === "passing" && run.created.trigger === "schedule" ? retriesWhenScheduled : 0;
  if (!failure || step.attempts > (written.retries ?? byDefault)) return finish(ending);
  const until = new Date(Date.now() + Math.min(1000 * 2 ** (step.attempts - 1), longestWaitMs));
  log.add({ type: "step.postponed", data: { stepId, error: ending.error ?? "", until: until.toISOString() } });
  return waitUntil(until);
}

function callIdOf(stepId: string, attempt: number): string {
  return `${stepId}~${attempt}`;
}

function fillIn({ template = "" }: PipelineStep, { outputs }: RunState): Attempt {
  const filled = rendered(() => renderTemplate(template, outputs));
  return "type" in filled ? filled : { type: "ended", ending: { status: "succeeded", output: { text: filled.text } } };
}

async function call(written: PipelineStep, step: StepView, run: RunState, context: Context): Promise<Attempt> {
  const { toolName = "", args = {} } = written;
  const tool = findTool(context.tools, toolName);
  const filled = run.created.trigger === "call" ? { args } : rendered(() => renderArgs(tool, args, run.outputs));
  if ("type" in filled) return filled;

  const id = callIdOf(step.id, step.attempts);
  const outcome = await context.dispatch({
    ...{ id, repeats: callIdOf(step.id, 1), tool: toolName, params: filled.args },
    by: { type: "step", stepId: step.id },
    timeout: context.app.runtime.timeout,
  });
  if (outcome.type === "suspended") return outcome;
  if (outcome.type === "refused")
    return ended(outcome.refuser === "cancelled" ? "cancelled" : "failed", outcome.reason);

  // A hook that keeps something from the model keeps it from later steps too.
  const rewritten = context.log.state.rewritten.get(id);
  const changes = rewritten && { output: rewritten.result.data, notes: rewritten.appended };
  const error = raisedIn(context) ?? outcome.result.error ?? undefined;
  if (error === undefined) return { type: "ended", ending: { status: "succeeded", ...changes } };

  const status = outcome.ending === "cancelled" ? "cancelled" : "failed";
  const kind = outcome.result.metadata.passing === true ? "passing" : "lasting";
  return {
    type: "ended",
    ending: { status, error: rewritten?.result.error ?? error, ...changes },
    failure: outcome.ending === "failed" && !raisedIn(context) ? kind : undefined,
  };
}

/** What was rendered, or else the step's failure. */
function rendered<Filled extends { missing: string[] }>(render: () => Filled): Filled | Attempt {
  try {
    const filled = render();
    if (filled.missing.length === 0) return filled;
    const missing = [...new Set(filled.missing)].slice(0, 5).join(", ");
    return ended("failed", `There is no value at ${missing}. Check the path against that step's output.`);
  } catch (error) {
    if (!isSluiceError(error)) throw error;
    return ended("failed", error.message);
  }
}

function ended(status: Ending["status"], error: string): Attempt {
  return { type: "ended", ending: { status, error } };
}

/** `on_error: raise` fails the step, as it would fail a turn. */
function raisedIn({ log }: Context): string | undefined {
  const raised = [...log.state.ledger.actions.values()].find(
    (action) => action.failure?.onError === "raise" && action.actionId === actionId(action.momentId, action.hookId),
  );
  return raised && `The hook ${raised.hookId} failed: ${raised.failure?.message}`;
}

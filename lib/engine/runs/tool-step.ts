import { findTool } from "@/lib/core/catalog/toolbox";
import { SluiceError } from "@/lib/core/errors";
import { callIdOf } from "@/lib/core/events/run-state";
import type { StepNode } from "@/lib/core/events/run-tree";
import { limits } from "@/lib/core/limits";
import { renderArgs } from "@/lib/core/template/render-step";
import { dispatch } from "@/lib/engine/calls/dispatch";
import { type Context, suspended } from "@/lib/engine/context/context";
import { fillIn } from "./fill-in";
import { failed, type Runner, type StepEnding, type StepProgress, timeoutMessage, waitUntil } from "./runner";

/** `failure` is set when it was the tool that failed, which is all that another attempt could fix. */
type Attempt = typeof suspended | { type: "ended"; ending: StepEnding; failure?: "temporary" | "lasting" };

/** A scheduled step's default number of retries after a temporary failure. Their delays add up to about two minutes. */
const retriesWhenScheduled = 7;
const longestWaitMs = 60_000;

/** Calls the step's tool, and again after a wait for as long as it fails and has retries left. */
export async function callTool(node: StepNode, runner: Runner): Promise<StepProgress> {
  const { run, log } = runner;
  const { state, written } = node;
  const { path: stepId, retryAt } = state;
  if (retryAt) {
    if (run.isStopped(node)) return { status: "cancelled", error: state.error ?? undefined };
    if (Date.parse(retryAt) > Date.now()) return waitUntil(Date.parse(retryAt), node, runner);
    log.add({ type: "step.started", data: { stepId, callId: callIdOf(node, state.attempts + 1) } });
  }

  const attempt = await attemptCall(node, runner);
  if (attempt.type === "suspended") return attempt;

  const { ending, failure } = attempt;
  const byDefault = failure === "temporary" && run.created.trigger === "schedule" ? retriesWhenScheduled : 0;
  if (!failure || state.attempts > (written.retries ?? byDefault)) return ending;
  const until = new Date(Date.now() + Math.min(1000 * 2 ** (state.attempts - 1), longestWaitMs));
  log.add({ type: "step.postponed", data: { stepId, error: ending.error ?? "", until: until.toISOString() } });
  return waitUntil(until.getTime(), node, runner);
}

async function attemptCall(node: StepNode, runner: Runner): Promise<Attempt> {
  const { run, log } = runner;
  const { toolName = "", args = {} } = node.written;
  const context = contextOfCall(node, runner);
  const tool = findTool(context.tools, toolName);
  const isLiteral = run.created.trigger === "call";
  const params = isLiteral ? args : fillIn(node, run, (...readable) => renderArgs(tool, args, ...readable)).args;

  const id = callIdOf(node);
  const by = { type: "step", stepId: node.state.path } as const;
  const timeout = secondsAllowed(node, runner, context);
  const outcome = await dispatch({ id, repeats: callIdOf(node, 1), tool: toolName, params, by, timeout }, context);
  if (outcome.type === "suspended") {
    const deadline = deadlineOfWait(node, runner);
    // Once the tool itself has ended, what the step still waits for is one of its hooks.
    return deadline && !log.state.ledger.call(id).finished ? waitUntil(deadline, node, runner) : suspended;
  }
  if (outcome.type === "refused") {
    const status = outcome.refuser === "cancelled" ? "cancelled" : "failed";
    return { type: "ended", ending: { status, error: outcome.reason } };
  }
  if (outcome.ending === "cancelled" && isOverdue(node, runner) && !run.isStopped(node)) {
    return { type: "ended", ending: failed(timeoutMessage(node)), failure: "lasting" };
  }

  // What a hook hides from the model is hidden from later steps too.
  const rewritten = log.state.rewritten.get(id);
  const changes = rewritten && { output: rewritten.result.data, notes: rewritten.appended };
  // `on_error: raise` fails the step, as it would fail a turn.
  const raised = node.raised ?? (run.main.steps.some(hasFailed) ? undefined : run.raised);
  const error = raised ?? outcome.result.error ?? undefined;
  if (error === undefined) return { type: "ended", ending: { status: "succeeded", ...changes } };

  const status = outcome.ending === "cancelled" ? "cancelled" : "failed";
  const kind = outcome.result.metadata.passing === true ? "temporary" : "lasting";
  return {
    type: "ended",
    ending: { status, error: rewritten?.result.error ?? error, ...changes },
    failure: outcome.ending === "failed" && !raised ? kind : undefined,
  };
}

function hasFailed({ state }: StepNode): boolean {
  return state.status === "failed";
}

function contextOfCall(node: StepNode, runner: Runner): Context {
  const { run } = runner;
  const context = runner.contextFor(node);
  const { pipelineId, scheduleId } = run.created;
  const chatNamed = (name: string) => run.chats.find(name, node.block);
  const signal = isOverdue(node, runner)
    ? AbortSignal.abort(new SluiceError("failed", timeoutMessage(node)))
    : runner.signal;
  return {
    ...context,
    signal,
    origin: { ...context.origin, step: { key: node.key, readerId: pipelineId ?? scheduleId, chatNamed } },
    whyStopped: () => context.whyStopped() ?? (run.isStopped(node) ? "Its group timed out." : undefined),
  };
}

/** An agent can't give itself more time than its app allows. */
function secondsAllowed({ written }: StepNode, { run }: Runner, { app }: Context): number {
  const { timeout = app.runtime.timeout } = written;
  return Math.min(timeout, run.created.agent ? app.runtime.timeout : limits.commandSeconds);
}

/**
 * When a step whose tool is waiting, as for an agent's reply, times out. The call's own timeout covers only running
 * time.
 */
function deadlineOfWait(node: StepNode, { log }: Runner): number | undefined {
  const { calledAt, written } = node;
  const hasWaited = log.state.ledger.call(callIdOf(node)).suspended;
  return hasWaited && calledAt && written.timeout ? calledAt + written.timeout * 1000 : undefined;
}

function isOverdue(node: StepNode, runner: Runner): boolean {
  return (deadlineOfWait(node, runner) ?? Number.POSITIVE_INFINITY) <= Date.now();
}

import { callIdOf } from "@/lib/core/events/run-state";
import { hasPassed, type StepNode } from "@/lib/core/events/run-tree";
import { hasEnded } from "@/lib/core/events/run-view";
import type { StepKind } from "@/lib/core/spec/pipeline/step";
import { conditionHolds } from "@/lib/core/spec/pipeline/step-condition";
import { done, type Progress } from "@/lib/engine/context/context";
import { askForApproval } from "./approval-step";
import { filledText, UnfilledError } from "./fill-in";
import { runLoop, runParallel } from "./group-steps";
import { failed, isSuspended, type Runner, type StepProgress } from "./runner";
import { callTool } from "./tool-step";
import { whyTruncated } from "./truncated-outputs";

const kinds: Record<StepKind, (node: StepNode, runner: Runner) => Promise<StepProgress>> = {
  tool: callTool,
  template: async (node, { run }) => ({
    status: "succeeded",
    output: { text: filledText(node.written.template, node, run) },
  }),
  forEach: runLoop,
  parallel: runParallel,
  approval: askForApproval,
};

/** Runs steps in order until one fails or must wait. Those that have ended are not run again, so this also resumes. */
export async function takeSteps(steps: StepNode[], runner: Runner): Promise<Progress> {
  for (const node of steps) {
    if (node.state.status === "queued" && runner.run.isStopped(node)) break;
    if (!hasEnded(node.state.status)) {
      const progress = await takeStep(node, runner);
      if (progress.type === "suspended") return progress;
    }
    if (!hasPassed(node)) break;
  }
  return done;
}

/** `node` is part of the run's state, so it changes as events are added here. */
async function takeStep(node: StepNode, runner: Runner): Promise<Progress> {
  const { run, log } = runner;
  const { path: stepId, attempts } = node.state;
  if (attempts === 0) {
    if (isSkipped(node, runner)) {
      log.add({ type: "step.skipped", data: { stepId } });
      return done;
    }
    log.add({ type: "step.started", data: { stepId, callId: callIdOf(node, 1) } });
  }

  const cut = whyTruncated(node, run);
  const outcome = cut ? failed(cut) : await kinds[node.state.kind](node, runner).catch(failureOfPlaceholder);
  if (isSuspended(outcome)) return outcome;
  log.add({ type: "step.finished", data: { stepId, ...outcome } });
  return done;
}

/**
 * A condition that reads a truncated output is not evaluated. The step then starts, and fails with that as its error.
 */
function isSkipped(node: StepNode, { run }: Runner): boolean {
  const condition = node.written.if;
  if (condition === undefined || whyTruncated(node, run, "if")) return false;
  return !conditionHolds(condition, run.readableIn(node.block));
}

function failureOfPlaceholder(error: unknown): StepProgress {
  if (error instanceof UnfilledError) return failed(error.message);
  throw error;
}

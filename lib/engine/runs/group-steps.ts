import { SluiceError } from "@/lib/core/errors";
import { childrenOf, failsWithChild, type StepNode, statusOfSteps, stoppedStep } from "@/lib/core/events/run-tree";
import { itemsOfLoop } from "./loop-items";
import { runConcurrently } from "./run-concurrently";
import { failed, type Runner, type StepEnding, type StepProgress, timeoutMessage, waitUntil } from "./runner";

/** The longest that a timer can be set for. */
const longestTimerMs = 2 ** 31 - 1;

export async function runLoop(node: StepNode, runner: Runner): Promise<StepProgress> {
  if (!node.items) {
    const items = itemsOfLoop(node, runner.run);
    if (typeof items === "string") return failed(items);
    runner.log.add({ type: "loop.started", data: { stepId: node.state.path, items } });
  }
  const tasks = (node.items ?? []).map(({ steps }) => steps);
  return runGroup(node, tasks, node.written.concurrency ?? 1, runner);
}

export function runParallel(node: StepNode, runner: Runner): Promise<StepProgress> {
  const tasks = node.branches.map((branch) => [branch]);
  return runGroup(node, tasks, node.written.concurrency ?? tasks.length, runner);
}

async function runGroup(
  node: StepNode,
  tasks: StepNode[][],
  concurrency: number,
  outer: Runner,
): Promise<StepProgress> {
  const { timeout } = node.written;
  const deadline = timeout && Date.parse(node.state.startedAt ?? "") + timeout * 1000;
  const isStopping = () => outer.run.isStopped(node) || failsWithChild(node);
  const work = (runner: Runner) => runConcurrently(tasks, { concurrency, isStopping }, runner);

  const progress = await (deadline ? untilDeadline(deadline, node, outer, work) : work(outer));
  if (progress.type === "done") return endingOf(node, tasks);
  return deadline && !node.hasTimedOut ? waitUntil(deadline, node, outer) : progress;
}

/** At the deadline, the steps inside the group are stopped as a cancel would stop them. */
async function untilDeadline<T>(
  deadline: number,
  node: StepNode,
  runner: Runner,
  work: (runner: Runner) => Promise<T>,
) {
  const stop = new AbortController();
  const expire = () => {
    if (!node.hasTimedOut) runner.log.add({ type: "group.timedOut", data: { stepId: node.state.path } });
    stop.abort(new SluiceError("failed", `The step ${node.state.id} timed out.`));
  };
  const leftMs = deadline - Date.now();
  if (leftMs <= 0 || node.hasTimedOut) expire();
  const timer = setTimeout(expire, Math.min(Math.max(leftMs, 0), longestTimerMs));
  try {
    return await work({ ...runner, signal: AbortSignal.any([runner.signal, stop.signal]) });
  } finally {
    clearTimeout(timer);
  }
}

function endingOf(node: StepNode, tasks: StepNode[][]): StepEnding {
  const statuses = new Set(tasks.map(statusOfSteps));
  statuses.delete("succeeded");
  if (node.written.continueOnError) statuses.delete("failed");
  if (statuses.size === 0) return { status: "succeeded" };
  if (node.hasTimedOut) return failed(timeoutMessage(node));
  const cause = failsWithChild(node) && stoppedStep(childrenOf(node))?.state;
  return cause ? failed(`The step ${cause.path} failed: ${cause.error}`) : { status: "cancelled" };
}

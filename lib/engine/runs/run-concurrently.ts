import { setTimeout as sleep } from "node:timers/promises";
import { type StepNode, statusOfSteps } from "@/lib/core/events/run-tree";
import { hasEnded } from "@/lib/core/events/run-view";
import { done, type Progress, suspended } from "@/lib/engine/context/context";
import type { Runner } from "./runner";

/** The steps of one item, or the single step of one branch. */
type Task = StepNode[];

interface Options {
  concurrency: number;
  /** Once this is true, no further task begins. Running tasks finish. */
  isStopping(): boolean;
}

/** A wake-up takes effect only after the worker has released the run, so until then waiting tasks are polled. */
const pollMs = 1000;

/** Works on up to `concurrency` tasks at once. A task that waits, as for an agent, still counts toward that limit. */
export async function runConcurrently(
  tasks: Task[],
  { concurrency, isStopping }: Options,
  runner: Runner,
): Promise<Progress> {
  const queued = tasks.filter((task) => statusOfSteps(task) === "queued").reverse();
  const waiting = tasks.filter((task) => statusOfSteps(task) !== "queued" && !hasEnded(statusOfSteps(task)));
  const working = new Set<Promise<void>>();
  const faults: unknown[] = [];
  let pollAt = 0;

  const take = async (task: Task) => {
    const progress = await runner.takeSteps(task, runner);
    // What has finished is stored before its place is given to another, so that a crash doesn't repeat it.
    if (progress.type === "done") return runner.log.commit();
    waiting.push(task);
    pollAt = Date.now() + pollMs;
  };
  const begin = (task: Task) => {
    const work: Promise<void> = take(task)
      .catch((fault) => void faults.push(fault))
      .finally(() => working.delete(work));
    working.add(work);
  };
  const resume = () => waiting.splice(0).forEach(begin);

  let hasSeenStop = isStopping();
  resume();
  // After a fault, the tasks under way are still awaited: none may write to the log once the worker has moved on.
  while (faults.length === 0) {
    while (queued.length > 0 && working.size + waiting.length < concurrency && !isStopping()) begin(queued.pop() ?? []);
    if (working.size > 0) {
      await firstOf(working, waiting.length > 0 ? pollAt : undefined);
      if (working.size > 0 && Date.now() >= pollAt) resume();
    } else if (isStopping() && !hasSeenStop) {
      hasSeenStop = true;
      resume();
    } else return waiting.length > 0 ? suspended : done;
  }
  await Promise.all(working);
  throw faults[0];
}

/** Resolves when the first of `working` does, or at `time` if that is sooner. */
async function firstOf(working: Set<Promise<void>>, time: number | undefined): Promise<void> {
  if (time === undefined) return Promise.race(working);
  const over = new AbortController();
  await Promise.race([...working, sleep(Math.max(time - Date.now(), 1), undefined, over)]).finally(() => over.abort());
}

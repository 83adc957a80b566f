import { setImmediate as yieldToEventLoop } from "node:timers/promises";

/** Runs a generator to its end. After each `longestRunMs`, it pauses between two steps so that other work can run. */
export async function runWithPauses<Result>(
  steps: Generator<void, Result>,
  { longestRunMs = 20, pause = (): Promise<void> => yieldToEventLoop() } = {},
): Promise<Result> {
  for (let resumedAt = performance.now(); ; ) {
    const step = steps.next();
    if (step.done) return step.value;
    if (performance.now() - resumedAt < longestRunMs) continue;
    await pause();
    resumedAt = performance.now();
  }
}

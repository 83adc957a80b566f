import { setImmediate as nextTurn } from "node:timers/promises";

/** Runs a generator to its end, and lets the server's other work in between its steps when it takes long. */
export async function runWithPauses<Result>(
  steps: Generator<void, Result>,
  { longestRunMs = 20, pause = (): Promise<void> => nextTurn() } = {},
): Promise<Result> {
  for (let resumedAt = performance.now(); ; ) {
    const step = steps.next();
    if (step.done) return step.value;
    if (performance.now() - resumedAt < longestRunMs) continue;
    await pause();
    resumedAt = performance.now();
  }
}

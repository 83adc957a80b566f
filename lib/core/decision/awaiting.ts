/**
 * A generator that yields wherever an async function would await. The engine runs it with `runAsync`, and a simulation,
 * whose answers are never promises, runs the same code with `runSync`.
 */
export type Awaiting<Result> = Generator<unknown, Result, unknown>;

/** `yield* wait(value)` stands for `await value`. */
export function* wait<Value>(value: Value): Awaiting<Awaited<Value>> {
  return (value instanceof Promise ? yield value : value) as Awaited<Value>;
}

/** Runs an `Awaiting` generator to its end, awaiting each promise that it yields. */
export async function runAsync<Result>(steps: Awaiting<Result>): Promise<Result> {
  let step = steps.next();
  while (!step.done) step = steps.next(await step.value);
  return step.value;
}

/** Runs an `Awaiting` generator that never has to wait. Throws if it yields a promise. */
export function runSync<Result>(steps: Awaiting<Result>): Result {
  const step = steps.next();
  if (!step.done) throw new Error("A synchronous caller answered with a promise.");
  return step.value;
}

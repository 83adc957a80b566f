import { setTimeout as sleep } from "node:timers/promises";

/** What a long-lived command gets to register its clean-up and to report a failure. */
export interface Lifetime {
  /** Aborts when the process is asked to stop. */
  signal: AbortSignal;
  /** Says how to stop what was just started. Throws if the process is already stopping, so that no more is started. */
  onStop(name: string, stop: () => Promise<unknown>): void;
  fail(error: Error): void;
}

const stopTimeoutSeconds = 10;

/** Starts a long-lived command. On a signal or a failure, stops its parts, last started first, and ends the process. */
export async function runUntilStopped(start: (lifetime: Lifetime) => Promise<void>): Promise<never> {
  const stopping = new AbortController();
  const parts: { name: string; stop: () => Promise<unknown> }[] = [];
  // A second signal changes nothing, since one Ctrl-C under npm arrives twice.
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => stopping.abort("asked"));
  // If the reader of the output has gone, Next would report each failed write with another write, without end.
  for (const output of [process.stdout, process.stderr]) output.on("error", () => {});
  const stopped = new Promise((resolve) => stopping.signal.addEventListener("abort", resolve));
  const fail = (error: unknown) => stopping.abort(error);

  await start({
    signal: stopping.signal,
    fail,
    onStop(name, stop) {
      parts.unshift({ name, stop });
      stopping.signal.throwIfAborted();
    },
  }).catch(fail);
  await stopped;

  for (const { name, stop } of parts) {
    const tooLong = sleep(stopTimeoutSeconds * 1000).then(() => Promise.reject(`it took over ${stopTimeoutSeconds} s`));
    await Promise.race([stop(), tooLong]).catch((error) => console.error(`Gave up stopping ${name}:`, error));
  }
  if (stopping.signal.reason !== "asked") throw stopping.signal.reason;
  process.exit(0);
}

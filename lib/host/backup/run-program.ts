import { spawn } from "node:child_process";
import { once } from "node:events";
import path from "node:path";
import { text } from "node:stream/consumers";
import { SetupError } from "@/lib/host/setup-error";

interface Options {
  signal?: AbortSignal;
  /** The program's only variables besides `PATH`, so that no `PGOPTIONS` or `TAR_OPTIONS` changes what it does. */
  env?: Record<string, string | undefined>;
  goodCodes?: number[];
}

/** Runs a program to its end, and throws with its stderr if it fails. */
export async function runProgram(program: string, args: string[], { signal, env, goodCodes = [0] }: Options = {}) {
  signal?.throwIfAborted();
  const child = spawn(program, args, {
    env: { NODE_ENV: "production", PATH: process.env.PATH, ...env },
    stdio: ["ignore", "ignore", "pipe"],
  });
  // Spawn's own `signal` option is not used, since it reports the end before the program has stopped writing.
  const stop = () => child.kill();
  signal?.addEventListener("abort", stop);
  const [[code], said] = await Promise.all([once(child, "close"), text(child.stderr)]).finally(() =>
    signal?.removeEventListener("abort", stop),
  );
  if (goodCodes.includes(code)) return;
  signal?.throwIfAborted();
  throw new SetupError(`${path.basename(program)} failed:\n${said.trim().slice(-2000)}`);
}

import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { constants } from "node:os";
import type { Readable, Writable } from "node:stream";
import { SluiceError } from "@/lib/core/errors";
import { findProgram } from "@/lib/host/programs";
import { bubblewrapOptions, type SandboxAccess } from "./bubblewrap";
import { cleanEnvironment, gitDefaults } from "./environment";
import { sandboxStatus } from "./status";

export interface RunningProgram {
  pid: number;
  stdin: Writable;
  stdout: Readable;
  stderr: Readable;
  /** The exit code, once the output is read and nothing that the program started is left. */
  ended: Promise<number>;
  /** Ends the program and everything that it started. */
  stop(): void;
}

/**
 * Descriptor 4 closes when Sluice dies, however it dies, and the first line then ends the whole process group.
 * The `cat`s turn Node's sockets into pipes, since `> /dev/stderr` can't open a socket.
 */
const launcher = `
cat=$1; shift
{ trap '' INT TERM; read -r -u 4; kill -KILL 0; } <&- >&- 2>&- 3<&- &
exec "$@" 4<&- > >(trap '' INT TERM; exec "$cat") 2> >(trap '' INT TERM; exec "$cat" >&2)`;

/** With no sandbox, a stray child can hold the output open after the program has exited. */
const drainMs = 2000;

/**
 * Starts a program in the sandbox, whether it is short-lived or a server. It can read `sideInput` from descriptor 3.
 */
export async function startProgram(
  words: string[],
  { cwd, access, sideInput = "" }: { cwd: string; access: SandboxAccess; sideInput?: string },
): Promise<RunningProgram> {
  const sandbox = await sandboxWords(access, cwd);
  const env = cleanEnvironment(access.variables ?? [], sandbox.length > 0);
  return startUnconfined([...sandbox, ...words], { cwd, env, sideInput });
}

/** Starts a program outside the sandbox. It still can't outlive Sluice. */
export async function startUnconfined(
  words: string[],
  { cwd, env, sideInput = "" }: { cwd: string; env: Record<string, string>; sideInput?: string },
): Promise<RunningProgram> {
  const child = spawn(systemProgram("bash"), ["--norc", "-c", launcher, "bash", systemProgram("cat"), ...words], {
    cwd,
    env: env as NodeJS.ProcessEnv,
    stdio: ["pipe", "pipe", "pipe", "pipe", "pipe"],
    // The program gets a process session of its own, so it can be killed as a group and has no access to the terminal.
    detached: true,
  });
  await once(child, "spawn");
  const pid = child.pid as number;
  const [stdin, stdout, stderr, side] = child.stdio as [Writable, Readable, Readable, Writable, Readable];
  // A program may exit without reading its input.
  for (const stream of child.stdio) stream?.on("error", () => {});
  side.end(sideInput);

  let isOver = false;
  function stop(): void {
    if (isOver) return;
    isOver = true;
    try {
      process.kill(-pid, "SIGKILL");
    } catch {
      // The group has already gone.
    }
  }

  const ended = exitCodeOf(child, [stdout, stderr]).finally(() => {
    stop();
    for (const stream of child.stdio) stream?.destroy();
  });
  return { pid, stdin, stdout, stderr, ended, stop };
}

/** The launcher runs outside the sandbox, and PATH may lead into a working directory, as a virtual environment's does. */
function systemProgram(name: string): string {
  return findProgram(name, ["/usr/bin", "/bin"]) ?? name;
}

async function sandboxWords(access: SandboxAccess, cwd: string): Promise<string[]> {
  const status = await sandboxStatus();
  if (status.type === "sandboxed") {
    return [status.program, ...bubblewrapOptions(access, { "/etc/gitconfig": gitDefaults() }), "--chdir", cwd, "--"];
  }
  if (status.type === "refused") throw new SluiceError("not_set_up", status.message);
  if (access.readonly) throw new SluiceError("not_set_up", `A read-only shell needs the sandbox. ${status.message}`);
  return [];
}

async function exitCodeOf(child: ChildProcess, output: Readable[]): Promise<number> {
  const drained = Promise.all(output.map((stream) => new Promise((resolve) => stream.once("close", resolve))));
  const [code, signal] = (await once(child, "exit")) as [number | null, NodeJS.Signals];
  let timer: NodeJS.Timeout | undefined;
  await Promise.race([drained, new Promise((resolve) => (timer = setTimeout(resolve, drainMs)))]);
  clearTimeout(timer);
  return code ?? 128 + constants.signals[signal];
}

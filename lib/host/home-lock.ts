import { once } from "node:events";
import { existsSync, mkdirSync, openSync, rmSync } from "node:fs";
import { connect, createServer } from "node:net";
import path from "node:path";
import { json } from "node:stream/consumers";
import type { Environment } from "./environment";
import { SetupError } from "./setup-error";

// The lock is a Unix socket. Unlike a process id in a file, it can't seem alive once its owner has died.

interface RunningServer {
  pid: number;
  url: string;
  /** Which of these settings it was started with, in place of the home's own database or secret. */
  given: ("DATABASE_URL" | "SLUICE_SECRET")[];
  /** True until its database is running and up to date. */
  isMigrating?: boolean;
  /** Set when the lock is held not by a server, but by a command that needs exclusive use of the home. */
  task?: "backup" | "restore";
}

/** Locks a Sluice home, so that this process is its only server. Resolves to the function that unlocks it. */
export async function lockHome(home: string, self: RunningServer): Promise<() => Promise<void>> {
  const lock = createServer((socket) => socket.on("error", () => {}).end(JSON.stringify(self)));
  const take = () => once(lock.listen(socketAddress(home)), "listening");
  try {
    mkdirSync(home, { recursive: true, mode: 0o700 });
    await take();
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    if (code !== "EADDRINUSE")
      throw new SetupError(`Can't use ${home}: ${message}. Set SLUICE_HOME to another folder.`);
    const other = await runningServer(home);
    if (other?.task)
      throw new SetupError(`A ${other.task} is under way in ${home} (process ${other.pid}). Let it finish.`);
    if (other) {
      throw new SetupError(
        `Sluice is already running in ${home}, at ${other.url} (process ${other.pid}). Stop it, or give this one another SLUICE_HOME.`,
      );
    }
    rmSync(socketFile(home), { force: true });
    await take();
  }
  return async () => void lock.close();
}

/** Asks the process that has locked this home to describe itself. Nothing if none has. */
export async function runningServer(home: string): Promise<RunningServer | undefined> {
  if (!existsSync(socketFile(home))) return undefined;
  try {
    const socket = connect(socketAddress(home));
    socket.setTimeout(10_000, () => socket.destroy(new Error("it is suspended or busy")));
    return (await json(socket)) as RunningServer;
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    if (code === "ECONNREFUSED") return undefined;
    throw new SetupError(`The server in ${home} does not answer: ${message}. Stop it, or use another SLUICE_HOME.`);
  }
}

/** A command that works beside a server must wait for its database, and use the same one and the same secret. */
export function requireUsableServer(server: RunningServer, environment: Environment): void {
  if (server.isMigrating) throw new SetupError("Sluice is still preparing its database. Try again in a moment.");
  const missing = server.given.filter((name) => !environment[name]);
  if (missing.length) throw new SetupError(`The server was started with ${missing.join(" and ")}. Set the same here.`);
}

function socketFile(home: string): string {
  return path.join(home, "server.sock");
}

/** A socket's address holds about 100 bytes, which a home's path may pass. Linux has a short name for an open folder. */
function socketAddress(home: string): string {
  return socketFile(process.platform === "linux" ? `/proc/self/fd/${openSync(home, "r")}` : home);
}

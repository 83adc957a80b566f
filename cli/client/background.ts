import { existsSync, mkdirSync, rmSync, utimesSync, watch } from "node:fs";
import path from "node:path";
import { isSluiceError } from "@/lib/core/errors";
import { type Connection, endingOf, namesIn } from "./connection";
import { deliverQueue } from "./deliver";
import { ageOf, readJsonFile, readTextFile, writeJsonFile } from "./files";
import { readPolicy, readStatus, refreshPolicy } from "./policy-cache";
import { Queue } from "./queue";

const minute = 60_000;
const refreshMs = 15_000;
const retryMs = 2000;
/** The process exits this long after the last event or, while events are waiting, after `longestTryMs`. */
const idleMs = 10 * minute;
const longestTryMs = 24 * 60 * minute;
const keptSessionMs = 30 * 24 * 60 * minute;

/** The file that names the running process, which touches it every second. `target` is what it was started for. */
type Claim = { pid: number; target: string };

const claimFile = ({ folder }: Connection) => path.join(folder, "background.json");
const targetOf = ({ url, token }: Connection) => `${url} ${endingOf(token)}`;

/** Starts the process that delivers the queue and keeps the policy fresh, unless one is running. */
export function startBackground(connection: Connection, launcher: string): void {
  if (liveClaim(connection)?.target === targetOf(connection)) return;
  const { spawn } = process.getBuiltinModule("node:child_process");
  const child = spawn(process.execPath, [launcher, "background", connection.appId], {
    ...{ detached: true, stdio: "ignore", windowsHide: true, cwd: path.parse(connection.folder).root },
    env: { ...process.env, SLUICE_URL: connection.url, SLUICE_TOKEN: connection.token },
  });
  // The next event tries again.
  child.on("error", () => {}).unref();
  if (child.pid) writeJsonFile(claimFile(connection), { pid: child.pid, target: targetOf(connection) });
}

export function stopBackground(connection: Connection): void {
  const claim = liveClaim(connection);
  rmSync(claimFile(connection), { force: true });
  if (claim) process.kill(claim.pid);
}

/** The work of the background process. It ends when another process has the claim file, or that file is deleted. */
export async function runBackground(connection: Connection): Promise<never> {
  const queue = new Queue(connection);
  const claim = claimFile(connection);
  if (!existsSync(connection.folder)) process.exit();
  setInterval(() => {
    if (readJsonFile<Claim>(claim)?.pid !== process.pid) process.exit();
    utimesSync(claim, new Date(), new Date());
  }, 1000);
  forgetOldSessions(connection);

  let wake = () => {};
  let lastEventAt = Date.now();
  mkdirSync(queue.folder, { recursive: true, mode: 0o700 });
  watch(queue.folder, () => {
    lastEventAt = Date.now();
    wake();
  });
  while (existsSync(connection.folder)) {
    const isStuck = !(await syncWithServer(connection));
    const isWaiting = queue.names().length > 0;
    if (readStatus(connection)?.isStopped || Date.now() - lastEventAt > (isWaiting ? longestTryMs : idleMs)) break;
    if (isWaiting && !isStuck) continue;
    await new Promise<void>((resolve) => {
      wake = resolve;
      setTimeout(resolve, Date.now() - lastEventAt < idleMs ? retryMs : refreshMs);
    });
  }
  process.exit();
}

/** Checks for a new policy if that is due, and delivers for a while. Gives whether the server took all that was sent. */
async function syncWithServer(connection: Connection): Promise<boolean> {
  const { checkedAt = 0, problem } = readStatus(connection) ?? {};
  const isDue = problem !== undefined || Math.abs(Date.now() - checkedAt) > refreshMs;
  if (isDue && (await refreshPolicy(connection, 10_000)).problem) return false;
  try {
    const receipt = await deliverQueue(connection, { until: Date.now() + refreshMs });
    if (receipt && receipt.appVersion !== readPolicy(connection)?.version) await refreshPolicy(connection, 10_000);
    return true;
  } catch (error) {
    if (!isSluiceError(error)) throw error;
    await refreshPolicy(connection, 10_000);
    return false;
  }
}

/** Not every agent says when a session has ended. */
function forgetOldSessions({ folder }: Connection): void {
  const sessions = path.join(folder, "sessions");
  for (const name of namesIn(sessions)) {
    if (ageOf(path.join(sessions, name)) > keptSessionMs) rmSync(path.join(sessions, name), { force: true });
  }
}

/** The claim, if its process is still running. */
function liveClaim(connection: Connection): Claim | undefined {
  const claim = readJsonFile<Claim>(claimFile(connection));
  if (!claim || ageOf(claimFile(connection)) > 10_000) return undefined;
  try {
    // In a container, a killed process may stay listed for long. Linux then gives it an empty command line.
    return process.kill(claim.pid, 0) && readTextFile(`/proc/${claim.pid}/cmdline`) !== "" ? claim : undefined;
  } catch {
    return undefined;
  }
}

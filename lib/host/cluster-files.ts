import { existsSync, readFileSync } from "node:fs";
import path from "node:path";
import { secretIn } from "./secret-file";
import { SetupError } from "./setup-error";

/** The paths of the private Postgres's files in a home. */
export function clusterFiles(home: string) {
  const root = path.join(home, "postgres");
  return {
    root,
    data: path.join(root, "data"),
    version: path.join(root, "data", "PG_VERSION"),
    lock: path.join(root, "data", "postmaster.pid"),
    password: path.join(root, "password"),
    log: path.join(root, "log"),
  };
}

/** What the cluster's lock file says, which after a crash is no longer true. */
export function readPostmaster(home: string): { pid: number; port: number; ready: boolean } | undefined {
  const { lock } = clusterFiles(home);
  if (!existsSync(lock)) return undefined;
  const [pid, , , port, , , , status] = readFileSync(lock, "utf8").split("\n");
  return { pid: Number(pid), port: Number(port), ready: status?.trim() === "ready" };
}

export function clusterUrl(home: string): string {
  const postmaster = readPostmaster(home);
  if (!postmaster)
    throw new SetupError(`No database is running in ${home}. Run \`sluice start\`, or set DATABASE_URL.`);
  return `postgres://sluice:${secretIn(clusterFiles(home).password)}@127.0.0.1:${postmaster.port}/postgres`;
}

import { existsSync } from "node:fs";
import { mkdtemp, realpath, rm, writeFile } from "node:fs/promises";
import path from "node:path";
import { startCluster } from "@/lib/host/cluster";
import { clusterFiles, clusterUrl } from "@/lib/host/cluster-files";
import type { Environment } from "@/lib/host/environment";
import { lockHome, requireUsableServer, runningServer } from "@/lib/host/home-lock";
import { secretIn } from "@/lib/host/secret-file";
import { secretFile } from "@/lib/host/settings";
import { SetupError } from "@/lib/host/setup-error";
import { pack, parts } from "./archive";
import { dumpDatabase, inspectDatabase } from "./database";

/** Writes the database, the working directories and the secret to one file, whether or not the server is running. */
export async function backUp(file: string, environment: Environment, signal: AbortSignal): Promise<void> {
  const { SLUICE_HOME, SLUICE_SECRET } = environment;
  const server = await runningServer(SLUICE_HOME);
  if (server) requireUsableServer(server, environment);
  if (!existsSync(SLUICE_HOME) || !(SLUICE_SECRET || existsSync(secretFile(SLUICE_HOME)))) {
    throw new SetupError(`Found no secret in ${SLUICE_HOME}. Set SLUICE_HOME, and SLUICE_SECRET, as for the server.`);
  }
  const home = await realpath(SLUICE_HOME);
  await checkDestination(file, home);

  // The temporary folder holds the secret, so it is in the home, which no agent can read.
  const folder = await mkdtemp(path.join(home, "backing-up-"));
  try {
    const madeAt = new Date().toISOString();
    const migrations = await withDatabase(environment, Boolean(server && !server.task), async (url) => {
      const database = await inspectDatabase(url);
      if (database.migrations.length === 0)
        throw new SetupError("Sluice has never used that database. Check DATABASE_URL.");
      await dumpDatabase(database, path.join(folder, parts.database), signal);
      return database.migrations;
    });
    await writeFile(path.join(folder, parts.secret), `${SLUICE_SECRET ?? secretIn(secretFile(home))}\n`, {
      mode: 0o600,
    });
    await pack(file, folder, { format: 1, madeAt, home, migrations }, signal);
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

async function checkDestination(file: string, home: string): Promise<void> {
  if (existsSync(file)) throw new SetupError(`${file} already exists. Name a new file.`);
  const folder = await realpath(path.dirname(file)).catch(() => {
    throw new SetupError(`There is no folder ${path.dirname(file)}. Create it, or choose another place.`);
  });
  const workdirs = await realpath(path.join(home, parts.workdirs)).catch(() => undefined);
  if (workdirs && `${folder}/`.startsWith(`${workdirs}/`)) {
    throw new SetupError("A backup holds the secret, so it can't go among the agents' files. Choose another place.");
  }
}

/** A private database that is not running is started for as long as `use` takes. */
async function withDatabase<Result>(
  { SLUICE_HOME: home, DATABASE_URL }: Environment,
  isRunning: boolean,
  use: (url: string) => Promise<Result>,
): Promise<Result> {
  if (DATABASE_URL || isRunning) return use(DATABASE_URL ?? clusterUrl(home));
  if (!existsSync(clusterFiles(home).data)) {
    throw new SetupError(`There is no database in ${home}. Set SLUICE_HOME, and DATABASE_URL, as for the server.`);
  }
  const unlock = await lockHome(home, { pid: process.pid, url: "", given: [], task: "backup" });
  try {
    const cluster = await startCluster(home);
    return await use(cluster.url).finally(cluster.stop);
  } finally {
    await unlock();
  }
}

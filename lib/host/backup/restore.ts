import { existsSync } from "node:fs";
import { mkdir, mkdtemp, readdir, realpath, rename, rm } from "node:fs/promises";
import path from "node:path";
import { startCluster, stopOrphan } from "@/lib/host/cluster";
import type { Environment } from "@/lib/host/environment";
import { lockHome } from "@/lib/host/home-lock";
import { readMigrations } from "@/lib/host/prisma-files";
import { secretIn } from "@/lib/host/secret-file";
import { SetupError } from "@/lib/host/setup-error";
import { type Manifest, parts, unpack } from "./archive";
import { type Database, dumpDatabase, inspectDatabase, loadDatabase } from "./database";
import { runProgram } from "./run-program";

interface Options {
  force: boolean;
  signal: AbortSignal;
}

export interface Restored {
  madeAt: string;
  /** The folder that holds what was there before. */
  replaced?: string;
}

/**
 * Restores a backup into a staging folder, and moves it into place only if that worked. The old data is set aside, not
 * deleted.
 */
export async function restore(file: string, environment: Environment, options: Options): Promise<Restored> {
  const unlock = await lockHome(environment.SLUICE_HOME, { pid: process.pid, url: "", given: [], task: "restore" });
  const home = await realpath(environment.SLUICE_HOME);
  const staging = path.join(home, "restoring");
  const discardStaging = () => stopOrphan(staging).then(() => rm(staging, { recursive: true, force: true }));
  try {
    await discardStaging();
    await mkdir(staging, { mode: 0o700 });
    return await restoreThrough(staging, file, { ...environment, SLUICE_HOME: home }, options);
  } finally {
    await discardStaging().finally(unlock);
  }
}

async function restoreThrough(staging: string, file: string, environment: Environment, { force, signal }: Options) {
  const { SLUICE_HOME: home, DATABASE_URL } = environment;
  const outside = DATABASE_URL ? await inspectDatabase(DATABASE_URL) : undefined;
  if (outside?.isInUse) throw new SetupError("Sluice is using that database. Stop its servers and workers first.");
  const old = await dataIn(home, outside);
  const hasData = old.length > 0 || outside?.isEmpty === false;
  if (hasData && !force) {
    const where = old.length > 0 ? home : "The database at DATABASE_URL";
    throw new SetupError(`${where} already has data. Restore somewhere empty, or add --force to set that data aside.`);
  }

  const manifest = await unpack(file, staging, signal);
  checkRestorable(manifest, secretIn(path.join(staging, parts.secret)), environment);
  const workdirs = { from: path.join(manifest.home, parts.workdirs), to: path.join(home, parts.workdirs) };
  const load = (database: Database) => loadDatabase(database, path.join(staging, parts.database), workdirs, signal);

  if (!outside) {
    const cluster = await startCluster(staging);
    await inspectDatabase(cluster.url).then(load).finally(cluster.stop);
    await stopOrphan(home);
  }
  const replaced = hasData
    ? await mkdtemp(path.join(home, `replaced-${new Date().toISOString().slice(0, 10)}-`))
    : undefined;
  try {
    if (replaced && outside?.isEmpty === false)
      await dumpDatabase(outside, path.join(replaced, parts.database), signal);
    if (outside) await load(outside);
  } catch (error) {
    if (replaced) await rm(replaced, { recursive: true });
    throw error;
  }

  if (replaced) await move(old, home, replaced);
  await move(await dataIn(staging, outside), staging, home);
  return { madeAt: manifest.madeAt, replaced };
}

function checkRestorable({ migrations }: Manifest, secret: string, { SLUICE_SECRET }: Environment): void {
  const known = new Set(readMigrations().map(({ name }) => name));
  if (migrations.some((name) => !known.has(name))) {
    throw new SetupError("A newer Sluice made this backup. Upgrade this one, then restore it.");
  }
  if (SLUICE_SECRET && SLUICE_SECRET.trim() !== secret) {
    throw new SetupError("SLUICE_SECRET is not this backup's secret. Unset it, both now and when you start Sluice.");
  }
}

/** What a restore replaces. Working directories count one by one, since their folder may be a mount. */
async function dataIn(home: string, outside: Database | undefined): Promise<string[]> {
  const workdirs = existsSync(path.join(home, parts.workdirs)) ? await readdir(path.join(home, parts.workdirs)) : [];
  const whole = outside ? [parts.secret] : [parts.secret, "postgres"];
  return [
    ...workdirs.map((name) => path.join(parts.workdirs, name)),
    ...whole.filter((name) => existsSync(path.join(home, name))),
  ];
}

async function move(names: string[], from: string, to: string): Promise<void> {
  for (const name of names) {
    const [source, target] = [path.join(from, name), path.join(to, name)];
    await mkdir(path.dirname(target), { recursive: true, mode: 0o700 });
    await rename(source, target).catch((error) => {
      if (error.code !== "EXDEV") throw error;
      return runProgram("mv", [source, target]);
    });
  }
}

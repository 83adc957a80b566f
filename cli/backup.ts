import { stat } from "node:fs/promises";
import path from "node:path";
import { formatBytes } from "@/lib/core/limits";
import { backUp } from "@/lib/host/backup/back-up";
import { restore as restoreHome } from "@/lib/host/backup/restore";
import { readEnvironment } from "@/lib/host/environment";
import { SetupError } from "@/lib/host/setup-error";
import { ensurePostgres } from "./requirements";

export async function backup(name = `sluice-${new Date().toISOString().replace(/:|\.\d+/g, "")}.tar.gz`) {
  const file = path.resolve(name);
  await backUp(file, readEnvironment(), interruption());
  console.log(`Wrote ${file} (${formatBytes((await stat(file)).size)}). It holds the secret, so keep it private.`);
}

export async function restore(name: string, { force = false }: { force?: boolean }) {
  const environment = readEnvironment();
  if (!environment.DATABASE_URL) await ensurePostgres();
  const { madeAt, replaced } = await restoreHome(path.resolve(name), environment, { force, signal: interruption() });
  console.log(`Restored the backup of ${madeAt} to ${environment.SLUICE_HOME}. Run \`sluice start\`.`);
  if (replaced) console.log(`What was there before is in ${replaced}. Delete that when you no longer need it.`);
}

/**
 * A signal that aborts on Ctrl-C, so that the command can clean up and leave no copy of the secret or running Postgres.
 */
function interruption(): AbortSignal {
  const stop = new AbortController();
  const reason = new SetupError("Stopped. Nothing was changed.");
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => stop.abort(reason));
  return stop.signal;
}

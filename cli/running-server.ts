import { readEnvironment } from "@/lib/host/environment";
import { requireUsableServer, runningServer } from "@/lib/host/home-lock";
import { SetupError } from "@/lib/host/setup-error";

/** Runs `work` against the database of the server that is running in this home. */
export async function withRunningServer<T>(work: () => Promise<T>): Promise<T> {
  const environment = readEnvironment();
  const server = await runningServer(environment.SLUICE_HOME);
  if (!server || server.task) {
    throw new SetupError(
      `Sluice is not running in ${environment.SLUICE_HOME}. Start it, or set SLUICE_HOME to the home of the one that is running.`,
    );
  }
  requireUsableServer(server, environment);

  process.env.SLUICE_URL = server.url;
  const { closeDb } = await import("@/lib/store/db");
  return work().finally(closeDb);
}

import { existsSync } from "node:fs";
import { readEnvironment } from "@/lib/host/environment";
import { migrate } from "@/lib/host/migrate";
import { secretFile } from "@/lib/host/settings";
import { SetupError } from "@/lib/host/setup-error";
import { type Lifetime, runUntilStopped } from "./lifetime";
import { ensureBubblewrap } from "./requirements";

export function worker(): Promise<never> {
  const { DATABASE_URL, SLUICE_SECRET, SLUICE_HOME } = readEnvironment();
  if (!DATABASE_URL) throw new SetupError("A worker needs DATABASE_URL. Set it to the Postgres that the server uses.");
  // With a secret other than the server's, the worker would break the audit chain and fail to decrypt credentials.
  if (!SLUICE_SECRET && !existsSync(secretFile(SLUICE_HOME))) {
    throw new SetupError(
      "A worker needs the server's secret. Set SLUICE_SECRET to it, or use the server's SLUICE_HOME.",
    );
  }

  return runUntilStopped(async (lifetime) => {
    await migrate(DATABASE_URL);
    await ensureBubblewrap();
    await runWorker(lifetime);
    console.log("The Sluice worker is running.");
  });
}

export async function runWorker(lifetime: Lifetime): Promise<void> {
  const { closeDb } = await import("@/lib/store/db");
  lifetime.onStop("the database connections", closeDb);

  const { startWorker } = await import("@/lib/engine/worker/worker");
  const running = await startWorker();
  lifetime.onStop("the worker", () => running.stop());
}

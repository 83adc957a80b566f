import { existsSync } from "node:fs";
import { startCluster } from "@/lib/host/cluster";
import { clusterFiles } from "@/lib/host/cluster-files";
import { readEnvironment } from "@/lib/host/environment";
import { lockHome } from "@/lib/host/home-lock";
import { migrate } from "@/lib/host/migrate";
import { publicUrlOf, settings } from "@/lib/host/settings";
import { SetupError } from "@/lib/host/setup-error";
import { type Lifetime, runUntilStopped } from "./lifetime";
import { isCheckout } from "./pages";
import { ensureBubblewrap, ensurePostgres } from "./requirements";
import { listen } from "./web-server";
import { runWorker } from "./worker";

export function start({ port, host, dev = false }: { port?: string; host?: string; dev?: boolean }): Promise<never> {
  if (dev && !isCheckout) throw new SetupError("--dev needs Sluice's sources. Clone them, and run `npm run dev`.");
  if (port) process.env.PORT = port;
  if (host) process.env.HOST = host;
  Object.assign(process.env, { NODE_ENV: dev ? "development" : "production", NEXT_TELEMETRY_DISABLED: "1" });
  const environment = readEnvironment();
  const home = environment.SLUICE_HOME;
  const url = publicUrlOf(environment);

  return runUntilStopped(async (lifetime) => {
    const given = (["DATABASE_URL", "SLUICE_SECRET"] as const).filter((name) => environment[name]);
    const self = { pid: process.pid, url, given, isMigrating: true };
    lifetime.onStop("the home's lock", await lockHome(home, self));
    const web = await listen(environment.HOST, environment.PORT);

    if (!environment.DATABASE_URL) await runCluster(home, lifetime);
    await migrate(settings().databaseUrl);
    self.isMigrating = false;
    await ensureBubblewrap();
    // A module that lacks its code is reported before the build, which is slow and would fail less clearly.
    await import("@/lib/modules/modules");
    if (isCheckout) await (await import("./build")).buildPages({ dev, signal: lifetime.signal });
    await (await import("@/lib/services/packs/built-in-packs")).updateBuiltInPacks();
    await runWorker(lifetime);

    const { createLoginLink, ensureOwner } = await import("@/lib/services/accounts/owner");
    await ensureOwner();
    lifetime.onStop("the web server", await web.servePages({ dev }));
    console.log(`\nSluice is running at ${url}\nSign in with this one-time link:\n\n  ${await createLoginLink()}\n`);
  });
}

async function runCluster(home: string, lifetime: Lifetime): Promise<void> {
  await ensurePostgres(home);
  if (!existsSync(clusterFiles(home).data)) console.log(`Creating a database in ${home}.`);
  const cluster = await startCluster(home);
  lifetime.onStop("Postgres", cluster.stop);
  const died = new SetupError(
    `Postgres stopped unexpectedly. Read ${clusterFiles(home).log}, then start Sluice again.`,
  );
  void cluster.exited.then(() => lifetime.fail(died));
}

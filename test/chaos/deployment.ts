import { randomBytes } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import pg from "pg";
import { startCluster } from "@/lib/host/cluster";
import { freePort } from "@/lib/host/free-port";
import { newHome } from "@/test/home";
import { launch, postgresProcesses, serverAt, signal } from "@/test/server";

/** A `sluice` process that is started again whenever it ends, as a service manager would do. */
function supervise(args: string[], env: Record<string, string>, readyText: string) {
  const service = { running: undefined as Awaited<ReturnType<typeof launch>> | undefined, crashes: [] as string[] };
  let isWanted = true;
  const loop = (async () => {
    while (isWanted) {
      // A start fails while Postgres is down.
      const running = await launch(args, env, readyText).catch(() => sleep(200));
      if (!running) continue;
      service.running = running;
      if (!isWanted) await running.stop();
      const code = await running.exited;
      service.running = undefined;
      if (code !== null && isWanted) service.crashes.push(`Exit code ${code}: ${running.output().slice(-3000)}`);
    }
  })();
  return Object.assign(service, {
    async stop() {
      isWanted = false;
      await service.running?.stop("SIGKILL");
      await loop;
    },
  });
}

export type Service = ReturnType<typeof supervise>;

/** One Postgres, a web server and some workers, each a process of its own. */
export async function startDeployment(workerCount: number, auditUrl: string) {
  const databaseHome = newHome();
  const options = { port: String(await freePort()) };
  let cluster = await startCluster(databaseHome, options);
  const env = {
    DATABASE_URL: cluster.url,
    SLUICE_HOME: newHome(),
    SLUICE_SECRET: randomBytes(32).toString("hex"),
    SLUICE_TOKEN: randomBytes(16).toString("hex"),
    SLUICE_AUDIT_URL: auditUrl,
    SLUICE_LOG_LEVEL: "warn",
    PORT: String(await freePort()),
  };
  const web = supervise(["start"], env, "Sluice is running");
  const workers = Array.from({ length: workerCount }, () => supervise(["worker"], env, "worker is running"));
  const pool = new pg.Pool({ connectionString: cluster.url, max: 2 }).on("error", () => {});
  pool.on("connect", (client) => client.on("error", () => {}));
  while ([web, ...workers].some(({ running }) => !running)) await sleep(50);

  return {
    web,
    workers,
    api: serverAt(`http://127.0.0.1:${env.PORT}`, env).api,
    query: async (text: string, ...values: unknown[]) => (await pool.query(text, values)).rows,
    async killPostgres() {
      for (const pid of await postgresProcesses(databaseHome)) signal(pid, "SIGKILL");
      await cluster.exited;
      cluster = await startCluster(databaseHome, options);
    },
    async stop() {
      await Promise.all([web, ...workers].map((service) => service.stop()));
      await pool.end();
      await cluster.stop();
    },
  };
}

export type Deployment = Awaited<ReturnType<typeof startDeployment>>;

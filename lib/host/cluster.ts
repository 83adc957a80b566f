import { once } from "node:events";
import { existsSync } from "node:fs";
import { readFile, rename, rm } from "node:fs/promises";
import { setTimeout as sleep } from "node:timers/promises";
import pg from "pg";
import { clusterFiles, clusterUrl, readPostmaster } from "./cluster-files";
import { spawnPostgres } from "./cluster-process";
import { freePort } from "./free-port";
import { secretIn } from "./secret-file";
import { SetupError } from "./setup-error";

export interface Cluster {
  url: string;
  /** Settles when Postgres has ended, asked to or not. */
  exited: Promise<unknown>;
  stop(): Promise<void>;
}

/** Starts the private Postgres of a home, creating it on first use. The caller must be the home's only user. */
export async function startCluster(home: string, options: Record<string, string> = {}): Promise<Cluster> {
  const files = clusterFiles(home);
  if (!existsSync(files.data)) await createCluster(home);

  // The backends of a killed Postgres take a moment to notice, and until then a new one refuses to start.
  for (let attempt = 1; ; attempt++) {
    await stopOrphan(home);
    const cluster = await launch(home, options);
    if (cluster) return cluster;
    const log = await readFile(files.log, "utf8");
    if (attempt === 40 || !log.includes("in use"))
      throw new SetupError(`Postgres did not start in ${files.root}:\n${log}`);
    await sleep(250);
  }
}

/** Stops the Postgres that a killed server left running, or clears the lock file of one that died with it. */
export async function stopOrphan(home: string): Promise<void> {
  const { lock } = clusterFiles(home);
  const postmaster = readPostmaster(home);
  if (postmaster && (await answers(home))) {
    process.kill(postmaster.pid, "SIGINT");
    while (existsSync(lock) && (await answers(home))) await sleep(20);
  }
  await rm(lock, { force: true });
}

async function createCluster(home: string): Promise<void> {
  const files = clusterFiles(home);
  secretIn(files.password);
  // The cluster is created under another name and then renamed, so that an interrupted start leaves no partial cluster.
  await rm(`${files.data}.new`, { recursive: true, force: true });
  const initdb = spawnPostgres(home, "initdb", (root) => [
    `--pgdata=${root}/data.new`,
    `--pwfile=${root}/password`,
    "--username=sluice",
    "--auth=scram-sha-256",
    "--encoding=UTF8",
    `--locale=${process.platform === "darwin" ? "en_US.UTF-8" : "C.UTF-8"}`,
  ]);
  const [code] = await once(initdb, "exit");
  if (code !== 0) throw new SetupError(`No database could be made in ${files.root}:\n${await readFile(files.log)}`);
  await rename(`${files.data}.new`, files.data);
}

async function launch(home: string, options: Record<string, string>): Promise<Cluster | undefined> {
  const config = {
    port: await freePort(),
    listen_addresses: "127.0.0.1",
    unix_socket_directories: "",
    cluster_name: home,
    timezone: "UTC",
    log_checkpoints: "off",
    ...options,
  };
  const flags = Object.entries(config).map(([name, value]) => `--${name}=${value}`);
  const postgres = spawnPostgres(home, "postgres", (root) => ["-D", `${root}/data`, ...flags]);
  const interrupt = () => postgres.kill("SIGINT");
  process.once("exit", interrupt);
  const exited = once(postgres, "exit").finally(() => process.off("exit", interrupt));

  while (!readPostmaster(home)?.ready) {
    if (await Promise.race([exited, sleep(10)])) return undefined;
  }
  return {
    url: clusterUrl(home),
    exited,
    async stop() {
      interrupt();
      await exited;
    },
  };
}

const cannotConnectNow = "57P03";

/**
 * Whether this home's Postgres is running. It connects to find out, since the pid in the lock file may have been
 * reused.
 */
async function answers(home: string): Promise<boolean> {
  try {
    const client = new pg.Client({ connectionString: clusterUrl(home), connectionTimeoutMillis: 5000 });
    await client.on("error", () => {}).connect();
    await client.end();
    return true;
  } catch (error) {
    return error instanceof pg.DatabaseError && error.code === cannotConnectNow;
  }
}

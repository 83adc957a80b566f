import { execFile } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import path from "node:path";
import { text } from "node:stream/consumers";
import { promisify } from "node:util";
import { inspectDatabase } from "@/lib/host/backup/database";
import { runProgram } from "@/lib/host/backup/run-program";
import { startCluster } from "@/lib/host/cluster";
import { findPostgresClient } from "@/lib/host/find-postgres";
import { freePort } from "@/lib/host/free-port";
import setUpHomes from "@/test/global-setup";
import { newHome } from "@/test/home";
import { startModelServer } from "@/test/model-server";
import { launch, serverAt } from "@/test/server";
import { fixtureSecret, writeFixture } from "./fixture";
import { storeData } from "./store-data";

const [release, checkout] = process.argv.slice(2);
if (!release || !checkout) throw new Error("Usage: npx tsx test/upgrade/main.ts RELEASE CHECKOUT");

/** Plain SQL that any supported Postgres can run: no `COPY`, no psql commands, and no settings of one version. */
async function dump(url: string): Promise<string> {
  const program = findPostgresClient("pg_dump", (await inspectDatabase(url)).major);
  if (!program) throw new Error("This needs pg_dump. Install Postgres's client programs.");
  const file = path.join(newHome(), "dump.sql");
  await runProgram(program, ["--no-owner", "--no-privileges", "--no-comments", "--inserts", `--file=${file}`, url]);
  return readFileSync(file, "utf8")
    .replace(/^\n*--\n-- .*\n--\n+/gm, "")
    .replace(/^(\\(un)?restrict |-- Dumped |SET transaction_timeout ).*\n+/gm, "");
}

const removeHomes = await setUpHomes();
const model = await startModelServer();
const posted: string[] = [];
const webhook = createServer(async (request, response) => posted.push(await text(request)) === 1 && response.end());
await once(webhook.listen(0, "127.0.0.1"), "listening");
try {
  const cluster = await startCluster(newHome());
  const env = {
    DATABASE_URL: cluster.url,
    PORT: String(await freePort()),
    SLUICE_HOME: newHome(),
    SLUICE_SECRET: fixtureSecret,
    SLUICE_TOKEN: "upgrade-test-only-token-of-the-owner",
    UPGRADE_MODEL_URL: model.url,
    UPGRADE_HOOK_URL: `http://127.0.0.1:${(webhook.address() as AddressInfo).port}`,
  };
  const server = await launch(["start"], env, "Sluice is running", path.resolve(checkout, "bin", "sluice.js"));
  const client = serverAt(`http://127.0.0.1:${env.PORT}`, env);
  const storeSecrets = async (...args: string[]) => {
    const script = ["--import", "tsx", path.join(import.meta.dirname, "store-secrets.ts"), ...args];
    const options = { cwd: checkout, env: { ...process.env, ...env } };
    return (await promisify(execFile)(process.execPath, script, options)).stdout.trim();
  };
  const manifest = await storeData(client, model, posted, storeSecrets).finally(() => server.stop("SIGKILL"));
  console.log(`Wrote ${writeFixture(release, manifest, await dump(cluster.url))}`);
  await cluster.stop();
} finally {
  webhook.close().closeAllConnections();
  await model.close();
  await removeHomes();
}

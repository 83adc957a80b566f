import { Logger, runMigrations } from "graphile-worker";
import pg from "pg";
import { logger } from "./logger";
import { applyMigrations } from "./schema-engine";
import { SetupError } from "./setup-error";

/** Brings Sluice's tables and the job queue's up to date. Processes that start together migrate one at a time. */
export async function migrate(url: string): Promise<void> {
  const lockHolder = await connect(url);
  try {
    await lockHolder.query("SELECT pg_advisory_lock(hashtext('sluice.migrate'))");
    await applyMigrations(url);
    await runMigrations({ connectionString: url, logger: new Logger(() => (_, message) => logger.debug(message)) });
  } finally {
    await lockHolder.end();
  }
}

export async function connect(url: string): Promise<pg.Client> {
  try {
    const client = new pg.Client({ connectionString: url, connectionTimeoutMillis: 10_000 });
    await client.connect();
    return client;
  } catch (error) {
    const { message, code } = error as NodeJS.ErrnoException;
    throw new SetupError(`Can't connect to Postgres: ${message || code}. Check DATABASE_URL, and that Postgres is up.`);
  }
}

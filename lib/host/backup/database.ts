import { homedir } from "node:os";
import pg from "pg";
import { parse } from "pg-connection-string";
import { findPostgresClient } from "@/lib/host/find-postgres";
import { connect } from "@/lib/host/migrate";
import { SetupError } from "@/lib/host/setup-error";
import { runProgram } from "./run-program";

export interface Database {
  url: string;
  major: number;
  isEmpty: boolean;
  /** Whether a Sluice server or worker is connected. */
  isInUse: boolean;
  migrations: string[];
}

export async function inspectDatabase(url: string): Promise<Database> {
  const client = await connect(url);
  try {
    const { rows } = await client.query(`
      SELECT current_setting('server_version_num')::int / 10000 AS major,
        NOT EXISTS (SELECT FROM pg_tables WHERE schemaname IN ('public', 'graphile_worker')) AS "isEmpty",
        EXISTS (
          SELECT FROM pg_stat_activity WHERE datname = current_database() AND application_name LIKE 'sluice%'
        ) AS "isInUse",
        to_regclass('_prisma_migrations') IS NOT NULL AS migrated`);
    const { migrated, ...facts } = rows[0];
    const applied = migrated ? (await client.query("SELECT migration_name FROM _prisma_migrations")).rows : [];
    return { url, ...facts, migrations: applied.map((row) => row.migration_name) };
  } finally {
    await client.end();
  }
}

/** Writes one consistent snapshot, which any role can load. */
export function dumpDatabase(database: Database, file: string, signal: AbortSignal): Promise<void> {
  return runClient("pg_dump", database, ["--no-owner", "--no-privileges", "--no-comments", `--file=${file}`], signal);
}

/** Replaces what the database holds in one transaction, and points each chat at its folder's new place. */
export function loadDatabase(
  database: Database,
  file: string,
  workdirs: { from: string; to: string },
  signal: AbortSignal,
) {
  const [from, to] = [workdirs.from, workdirs.to].map((folder) => pg.escapeLiteral(`${folder}/`));
  const clear = "DROP SCHEMA IF EXISTS public, graphile_worker CASCADE; CREATE SCHEMA public";
  const steps = [
    ...(database.isEmpty ? [] : [`--command=${clear}`]),
    `--file=${file}`,
    `--command=UPDATE public.sessions SET workdir = ${to} || substr(workdir, length(${from}) + 1)
      WHERE starts_with(workdir, ${from})`,
    "--command=ANALYZE",
  ];
  return runClient(
    "psql",
    database,
    ["--no-psqlrc", "--single-transaction", "--set=ON_ERROR_STOP=1", ...steps],
    signal,
  );
}

async function runClient(name: string, { url, major }: Database, args: string[], signal: AbortSignal): Promise<void> {
  const program = findPostgresClient(name, major);
  if (!program) {
    throw new SetupError(
      `This needs ${name} ${major} or later. Install it (\`sudo apt-get install postgresql-client-${major}\` or \`brew install postgresql@${major}\`).`,
    );
  }
  await runProgram(program, ["--no-password", ...args], { signal, env: clientEnvironment(url) });
}

/**
 * The connection's settings as environment variables, because any user of the machine can read a program's arguments.
 */
function clientEnvironment(url: string): Record<string, string | undefined> {
  const { host, port, user, password, database } = new pg.Client(url);
  const { sslmode, sslrootcert, sslcert, sslkey } = parse(url) as Record<string, string | undefined>;
  return {
    HOME: homedir(),
    PGHOST: host.replace(/^\[|\]$/g, ""),
    PGPORT: String(port),
    PGUSER: user,
    PGPASSWORD: password ?? undefined,
    PGDATABASE: database,
    PGSSLMODE: sslmode === "no-verify" ? "require" : sslmode,
    PGSSLROOTCERT: sslrootcert,
    PGSSLCERT: sslcert,
    PGSSLKEY: sslkey,
    PGCLIENTENCODING: "UTF8",
  };
}

import { AsyncLocalStorage } from "node:async_hooks";
import { setTimeout as sleep } from "node:timers/promises";
import pg from "pg";
import { logger } from "@/lib/host/logger";
import { settings } from "@/lib/host/settings";
import { shared } from "@/lib/host/shared";
import { type Prisma, PrismaClient } from "./generated/client";
import { type ConnectionHolder, PoolSharingAdapter, withinPoolShare } from "./pool-share";

/** The client or one of its transactions, for a query that its caller may want to commit with others. */
export type Db = Prisma.TransactionClient;

/** A process that sends Postgres nothing for this long is treated as frozen, and loses its locks and its work. */
export const silenceAllowedMs = 10_000;

const open = shared<{ pool?: pg.Pool; client?: PrismaClient; usedAt?: number }>("db", () => ({}));
const connections = shared("db connections", () => new Set<pg.PoolClient>());

/** One transaction. `tx` and `connection` are cleared when it ends, so that work which outlives it can't use them. */
interface Scope extends ConnectionHolder {
  tx?: Db;
}

/** The transaction that the running code was called from. */
const enclosing = shared("db transaction", () => new AsyncLocalStorage<Scope>());
const scopesByClient = shared("db transaction scopes", () => new WeakMap<Db, Scope>());

/**
 * The database. Code that runs inside a transaction, however deep in its calls, queries through that transaction.
 * It never gets a second connection: transactions that each waited for one would use up the pool and never finish.
 */
export function db(): PrismaClient {
  return new Proxy(prisma(), {
    get: (client, key) => (key === "$transaction" ? transaction : Reflect.get(currentTransaction() ?? client, key)),
  });
}

interface TransactionOptions {
  /**
   * Transactions of one kind share a quota of connections (see `withinPoolShare`). By default, the kind is the code of
   * `work`.
   */
  kind?: string;
  isolationLevel?: Prisma.TransactionIsolationLevel;
  timeout?: number;
}

/** Commits all of `work`'s queries or none. `db().$transaction` is this function. */
export async function transaction<T>(
  work: (tx: Db) => Promise<T>,
  { kind = work.toString(), ...options }: TransactionOptions = {},
): Promise<T> {
  refuseInsideTransaction();
  const scope: Scope = {};
  const run = async (tx: Db) => {
    scope.tx = tx;
    scopesByClient.set(tx, scope);
    try {
      return await enclosing.run(scope, async () => work(tx));
    } finally {
      scope.tx = undefined;
    }
  };
  return withinPoolShare(kind, () => enclosing.run(scope, () => prisma().$transaction(run, options)));
}

/** The open transaction that the running code was called from, if any. */
export function currentTransaction(): Db | undefined {
  return enclosing.getStore()?.tx;
}

/** The connection of the transaction that `client` queries through, if there is one. Throws once that has ended. */
export function connectionOf(client: Db): pg.ClientBase | undefined {
  const current = enclosing.getStore();
  const scope = scopesByClient.get(client) ?? (current?.tx && current);
  if (scope && !scope.connection) throw new Error("A query was made in a transaction that has ended.");
  return scope?.connection;
}

/** Like `transaction`, but inside one it becomes a part of it, so that several changes can be committed together. */
export function joinTransaction<T>(work: (tx: Db) => Promise<T>): Promise<T> {
  const tx = currentTransaction();
  return tx ? work(tx) : transaction(work);
}

function refuseInsideTransaction(): void {
  if (!currentTransaction()) return;
  throw new Error("A transaction can't take a second connection. Use the one that is open, or do this before it.");
}

function prisma(): PrismaClient {
  open.client ??= new PrismaClient({
    adapter: new PoolSharingAdapter(pool(), { statementNameGenerator: ({ sql }) => nameOf(sql) }, () =>
      enclosing.getStore(),
    ),
    transactionOptions: { maxWait: 30_000, timeout: 60_000 },
  });
  return open.client;
}

const statementNames = shared("statement-names", () => new Map<string, string>());
const mostStatements = 200;

/**
 * A named statement is parsed and planned once for each connection, and an empty name means each time. Searches of
 * the log stay unnamed, as their best plan depends on what is looked for.
 */
function nameOf(sql: string): string {
  const isSearch = /\b(FROM|JOIN) ("public"\.")?events\b/.test(sql);
  if (!isSearch && !statementNames.has(sql) && statementNames.size < mostStatements) {
    statementNames.set(sql, `s${statementNames.size}`);
  }
  return statementNames.get(sql) ?? "";
}

/** The connection pool under `db()`, for queries that bypass Prisma. It throws inside a transaction. */
export function pool(): pg.Pool {
  refuseInsideTransaction();
  open.pool ??= new pg.Pool({
    connectionString: settings().databaseUrl,
    max: 20,
    // A new connection has to prepare each statement again, so one is kept through an agent's usual pauses.
    idleTimeoutMillis: 300_000,
    connectionTimeoutMillis: 2 * silenceAllowedMs,
    application_name: "sluice",
    idle_in_transaction_session_timeout: silenceAllowedMs,
    // On a long log, Postgres would spend longer compiling a search than running it.
    onConnect: (client) => client.query("SET jit = off"),
  })
    // An error event with no listener ends the process. The pool discards the connection, and a query on it rejects.
    .on("connect", (client) => client.on("error", (err) => logger.warn({ err }, "Lost a database connection")))
    .on("error", () => {})
    .on("acquire", () => {
      open.usedAt = performance.now();
    })
    .on("connect", (client) => connections.add(client.once("end", () => connections.delete(client))));
  return open.pool;
}

/** How long ago this process last took a connection from the pool. */
export function msSincePoolWasUsed(): number {
  return performance.now() - (open.usedAt ?? 0);
}

/** Whether Postgres answers a query within a few seconds. */
export function isDatabaseUp(): Promise<boolean> {
  const answered = async () => Boolean(await pool().query("SELECT 1"));
  return Promise.race([answered().catch(() => false), sleep(3000, false, { ref: false })]);
}

export async function closeDb(): Promise<void> {
  const { client, pool } = open;
  open.client = undefined;
  open.pool = undefined;
  await client?.$disconnect();
  await pool?.end();
  // The pool has only asked them to close. A Postgres that is stopped now would still cut them off.
  await Promise.all([...connections].map((connection) => new Promise((resolve) => connection.once("end", resolve))));
}

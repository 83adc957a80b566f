import pg from "pg";
import { parseIntoClientConfig } from "pg-connection-string";
import Cursor from "pg-cursor";
import { isSluiceError, messageOf, SluiceError } from "@/lib/core/errors";
import { type Json, readJsonText } from "@/lib/core/json";
import { byteLength } from "@/lib/core/text";
import { untilAborted } from "@/lib/modules/until-aborted";
import { pool } from "@/lib/store/db";
import type { Job, StatementResult } from "./job";

const batchRows = 100;
/**
 * Added to the driver's and the server's timeouts, so that the call's own timeout, with its clearer message, fires
 * first.
 */
const backstopMs = 2000;
/** The error codes for when Postgres is starting or stopping, or has no free connection. */
const notReady = new Set(["57P03", "53300"]);
const identity = `
  SELECT current_database() || ' ' || extract(epoch FROM pg_postmaster_start_time()) AS database, pg_backend_pid() AS pid`;

const { BOOL, INT2, INT4, INT8, FLOAT4, FLOAT8, JSON: JSON_TEXT, JSONB } = pg.types.builtins;
/** Arrays of bool, int2, int4, text and varchar. */
const plainArrays = [1000, 1005, 1007, 1009, 1015];
const parsed = new Set<number>([BOOL, INT2, INT4, ...plainArrays]);

/** What JSON can't hold exactly, such as a date or a large number, stays as Postgres wrote it. */
function parserOf(type: number): (text: string) => Json {
  if (type === JSON_TEXT || type === JSONB) return readJsonText;
  if (parsed.has(type)) return pg.types.getTypeParser(type);
  const fits = type === INT8 ? Number.isSafeInteger : type === FLOAT4 || type === FLOAT8 ? Number.isFinite : undefined;
  return (text) => (fits?.(Number(text)) ? Number(text) : text);
}

export async function runOnPostgres(job: Job, signal: AbortSignal): Promise<StatementResult[]> {
  const client = clientFor(job);
  let pid: number | undefined;

  async function perform(): Promise<StatementResult[]> {
    await client.connect();
    if (job.readonly) await client.query("SET default_transaction_read_only = on");
    await client.query("BEGIN");
    // After a first query, Postgres lets no statement make a read-only transaction writable.
    const [here] = (await client.query(identity)).rows;
    const [own] = (await pool().query(identity)).rows;
    if (here.database === own.database) {
      throw new SluiceError("forbidden", "That is Sluice's own database, which no tool can open. Name another.");
    }
    pid = here.pid;

    const remaining = { bytes: job.maxBytes };
    const answers: StatementResult[] = [];
    for (const statement of job.statements) answers.push(await read(client, statement, job.maxRows, remaining));
    signal.throwIfAborted();
    await client.query(job.readonly ? "ROLLBACK" : "COMMIT");
    return answers;
  }

  try {
    return await untilAborted(perform(), signal);
  } catch (error) {
    if (signal.aborted && pid !== undefined) void endBackend(pid, job);
    if (signal.aborted || isSluiceError(error)) throw error;
    const cause = (error instanceof AggregateError ? error.errors[0] : error) as NodeJS.ErrnoException;
    const advice = pid === undefined ? " Check the connection's address and password." : "";
    const isUnreachable = pid === undefined && (cause.syscall !== undefined || notReady.has(cause.code ?? ""));
    throw new SluiceError(isUnreachable ? "unavailable" : "failed", `Postgres: ${messageOf(cause)}.${advice}`);
  } finally {
    void client.end();
  }
}

function clientFor({ address, timeoutMs }: Job): pg.Client {
  if (!/^postgres(ql)?:\/\//.test(address)) {
    throw new SluiceError("not_set_up", "The database's address must start with postgres://. Correct it in the app.");
  }
  const config = parseIntoClientConfig(address);
  const client = new pg.Client({
    ...config,
    // The password is given as a function, so that an empty one doesn't fall back on the server's PGPASSWORD or
    // .pgpass.
    password: () => String(config.password ?? ""),
    application_name: "sluice database module",
    connectionTimeoutMillis: timeoutMs + backstopMs,
    statement_timeout: timeoutMs + backstopMs,
  });
  // A connection error is ignored here, because the query that it interrupts rejects with it.
  return client.on("error", () => {});
}

/** A cursor takes one statement only, and fetches no more rows than are wanted. */
async function read(
  client: pg.Client,
  { text, values }: Job["statements"][number],
  maxRows: number,
  remaining: { bytes: number },
) {
  const types = { getTypeParser: parserOf } as pg.CustomTypesConfig;
  const cursor = client.query(new Cursor<Json[]>(text, values, { rowMode: "array", types }));
  const answer: StatementResult = { columns: [], rows: [], changed: 0, truncated: false };
  for (;;) {
    const wanted = Math.min(batchRows, maxRows + 1 - answer.rows.length);
    const { rows, result } = await new Promise<{ rows: Json[][]; result?: pg.QueryResult }>((resolve, reject) =>
      cursor.read(wanted, (error, rows, result) => (error ? reject(error) : resolve({ rows, result }))),
    );
    if (result)
      Object.assign(answer, { columns: result.fields.map(({ name }) => name), changed: result.rowCount ?? 0 });
    for (const row of rows) {
      remaining.bytes -= byteLength(JSON.stringify([answer.columns, row]));
      answer.truncated = remaining.bytes < 0 || answer.rows.length === maxRows;
      if (answer.truncated) break;
      answer.rows.push(row);
    }
    if (answer.truncated) await cursor.close();
    if (answer.truncated || rows.length < wanted) return answer;
  }
}

/** Postgres doesn't notice a closed socket while it is busy. If this fails too, `statement_timeout` ends the query. */
async function endBackend(pid: number, job: Job): Promise<void> {
  const client = clientFor(job);
  await client
    .connect()
    .then(() => client.query("SELECT pg_terminate_backend($1)", [pid]))
    .catch(() => undefined);
  await client.end();
}

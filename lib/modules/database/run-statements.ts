import type { database, Rows } from "@/lib/core/catalog/database";
import { SluiceError } from "@/lib/core/errors";
import { limits } from "@/lib/core/limits";
import type { ToolContext } from "@/lib/modules/module";
import type { DatabaseConnection } from "./connections";
import type { StatementResult } from "./job";
import { checkStatement } from "./policy";
import { runOnPostgres } from "./postgres";
import { bind, type UserStatement } from "./sql-text";
import { runOnSqlite } from "./sqlite";

/** Runs statements as one transaction, under the connection's policy and the module's timeout. */
export async function runStatements(
  { dialect, policy, address }: DatabaseConnection,
  written: UserStatement[],
  { config, signal }: ToolContext<typeof database>,
): Promise<Rows[]> {
  const statements = written.map((statement) => bind(statement, dialect));
  for (const statement of statements) checkStatement(statement, policy);

  const timeoutMs = Math.ceil(config.timeout * 1000);
  const job = {
    address: await address(),
    statements: statements.map(({ text, values }) => ({ text, values })),
    readonly: policy.preset === "readonly",
    maxRows: policy.max_rows,
    maxBytes: limits.resultBytes / 2,
    timeoutMs,
  };
  const deadline = AbortSignal.timeout(timeoutMs);
  const run = dialect === "sqlite" ? runOnSqlite : runOnPostgres;
  try {
    return (await run(job, AbortSignal.any([signal, deadline]))).map(rowsOf);
  } catch (error) {
    if (!deadline.aborted) throw error;
    const fix = "Check that it is up, ask for less, or raise the database module's timeout.";
    throw new SluiceError("unavailable", `The database gave no answer in ${config.timeout} s. ${fix}`);
  }
}

function rowsOf({ columns: given, rows, changed, truncated }: StatementResult): Rows {
  const names = new Set<string>();
  for (const name of given) {
    let free = name;
    for (let count = 2; names.has(free); count++) free = `${name}_${count}`;
    names.add(free);
  }
  const columns = [...names];
  return {
    columns,
    rows: rows.map((row) => Object.fromEntries(columns.map((name, at) => [name, row[at] ?? null]))),
    row_count: columns.length > 0 ? rows.length : changed,
    truncated,
  };
}

// A program of its own, run by plain Node: killing it is the only way to stop a query that better-sqlite3 has begun.
// It reads a job as JSON, and prints `{answers}`, `{error}` or `{unbuilt}`.
import { json } from "node:stream/consumers";

const job = await json(process.stdin);
let remaining = job.maxBytes;

function run(database, { text, values }) {
  const statement = database.prepare(text);
  const bound = values.map((value) => {
    if (value?.integer) return BigInt(value.integer);
    return typeof value === "boolean" || Number.isSafeInteger(value) ? BigInt(value) : value;
  });
  if (!statement.reader) return { columns: [], rows: [], changed: statement.run(bound).changes, truncated: false };

  const answer = { columns: statement.columns().map(({ name }) => name), rows: [], changed: 0, truncated: false };
  for (const cells of statement.safeIntegers().raw().iterate(bound)) {
    const row = cells.map(plain);
    remaining -= Buffer.byteLength(JSON.stringify([answer.columns, row]));
    if (remaining < 0 || answer.rows.length === job.maxRows) return { ...answer, truncated: true };
    answer.rows.push(row);
  }
  return answer;
}

function plain(cell) {
  if (typeof cell === "bigint") return Number.isSafeInteger(Number(cell)) ? Number(cell) : String(cell);
  return Buffer.isBuffer(cell) ? `\\x${cell.toString("hex")}` : cell;
}

async function perform() {
  let Database;
  try {
    Database = (await import("better-sqlite3")).default;
    new Database().close();
  } catch {
    return { unbuilt: true };
  }
  try {
    const database = new Database(job.address, { readonly: job.readonly, timeout: job.timeoutMs });
    const runAll = database.transaction(() => job.statements.map((statement) => run(database, statement)));
    const answers = job.readonly ? runAll() : runAll.immediate();
    database.close();
    return { answers };
  } catch (error) {
    return { error: error.message };
  }
}

process.stdout.write(JSON.stringify(await perform()));

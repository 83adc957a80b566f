import { setImmediate } from "node:timers";
import DataLoader from "dataloader";
import { currentTransaction, db } from "./db";
import { directQuery, type Statement } from "./direct-query";

/**
 * Makes a function that finds one row by its key. Requests that arrive together share one statement, which saves a busy
 * server most of the cost of each. Nothing is cached: a lookup sees all that was committed before it was asked for.
 * `statementFor` must select the key that each row was found by, as `key`.
 */
export function batchedLookup<Row extends object>(statementFor: (keys: string[]) => Statement) {
  async function findAll(keys: readonly string[]): Promise<(Row | undefined)[]> {
    const rows = await directQuery<{ key: string }>(db(), statementFor([...new Set(keys)]));
    const byKey = new Map(rows.map(({ key, ...row }) => [key, row as Row]));
    return keys.map((key) => byKey.get(key));
  }
  const loader = new DataLoader(findAll, { cache: false, batchScheduleFn: setImmediate });

  // A transaction must see its own writes, and no one else may.
  return async (key: string) => (currentTransaction() ? (await findAll([key]))[0] : loader.load(key));
}

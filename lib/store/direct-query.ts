import type pg from "pg";
import { messageOf } from "@/lib/core/errors";
import { shared } from "@/lib/host/shared";
import { connectionOf, type Db, pool } from "./db";
import { Prisma } from "./generated/client";
import { firstTableOf, withinPoolShare } from "./pool-share";

export const { sql } = Prisma;

export type Statement = { text: string; values: unknown[] };

const statementNames = shared("direct statement names", () => new Map<string, string>());

/**
 * Runs a statement without Prisma, which more than doubles the processor time that a short one takes. It is for those
 * that every turn or tool round runs. `text` must be one of a fixed few, since each connection keeps it prepared. Values
 * are converted by `pg`, so a `bigint` column comes as text.
 */
export async function directQuery<Row extends object>(db: Db, statement: Statement): Promise<Row[]> {
  return (await directResult<Row>(db, statement)).rows;
}

/** Like `directQuery`, but returns the whole result, which has the number of rows that changed. */
export async function directResult<Row extends object>(db: Db, { text, values }: Statement) {
  const name = statementNames.get(text) ?? `direct${statementNames.size}`;
  statementNames.set(text, name);
  const runOn = (client: pg.Pool | pg.ClientBase) => client.query<Row>({ name, text, values });
  const connection = connectionOf(db);
  try {
    return await (connection ? runOn(connection) : withinPoolShare(firstTableOf(text), () => runOn(pool())));
  } catch (cause) {
    throw Object.assign(new Error(messageOf(cause), { cause }), { name: "DirectQueryError" });
  }
}

/** Whether a query failed, through Prisma or not. */
export function isQueryError(error: unknown): boolean {
  return (
    error instanceof Error && /^(PrismaClient(Known|Unknown)Request|DriverAdapter|DirectQuery)Error$/.test(error.name)
  );
}

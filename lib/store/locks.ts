import type { Db } from "./db";

/** Takes an advisory lock on `name` until `tx` ends. Unlike a row lock, it needs no row to exist yet. */
export async function lockName(tx: Db, name: string): Promise<void> {
  await tx.$executeRaw`SELECT pg_advisory_xact_lock(hashtextextended(${name}, 0))`;
}

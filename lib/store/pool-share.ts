import { PrismaPg } from "@prisma/adapter-pg";
import pLimit, { type LimitFunction } from "p-limit";
import type pg from "pg";
import { shared } from "@/lib/host/shared";

/** How many of the pool's connections one kind of work may hold at once. */
const connectionsPerKind = 5;

const queues = shared("pool queues", () => new Map<string, LimitFunction>());

/**
 * Runs `work`, which takes one connection, once its kind is under its share of the pool. Work of one kind waits on the
 * same locks, so without this a single locked table would fill the pool and block everything else.
 */
export function withinPoolShare<T>(kind: string, work: () => Promise<T>): Promise<T> {
  const queue = queues.get(kind) ?? pLimit(connectionsPerKind);
  queues.set(kind, queue);
  return queue(work);
}

/** Holds a transaction's connection from its start until its `COMMIT` or `ROLLBACK` is sent. */
export interface ConnectionHolder {
  hasBegun?: boolean;
  connection?: pg.ClientBase;
}

/**
 * Prisma's adapter, with each table as one kind of work for the statements that are outside a transaction. It also
 * gives each transaction's connection to the holder that `currentHolder` returns as the transaction begins.
 */
export class PoolSharingAdapter extends PrismaPg {
  constructor(
    pool: pg.Pool,
    options: ConstructorParameters<typeof PrismaPg>[1],
    private readonly currentHolder: () => ConnectionHolder | undefined,
  ) {
    super(pool, options);
  }

  override async connect() {
    const adapter = await super.connect();
    const queryRaw = adapter.queryRaw.bind(adapter);
    const executeRaw = adapter.executeRaw.bind(adapter);
    adapter.queryRaw = (query) => withinPoolShare(firstTableOf(query.sql), () => queryRaw(query));
    adapter.executeRaw = (query) => withinPoolShare(firstTableOf(query.sql), () => executeRaw(query));
    const startTransaction = adapter.startTransaction.bind(adapter);
    adapter.startTransaction = async (isolationLevel) => {
      const holder = this.currentHolder();
      // Prisma also begins transactions of its own. Their caller may have no holder, or that of a transaction which has
      // ended.
      if (!holder || holder.hasBegun) return startTransaction(isolationLevel);
      holder.hasBegun = true;
      const transaction = await startTransaction(isolationLevel);
      holder.connection = Reflect.get(transaction, "client");
      const execute = transaction.executeRaw.bind(transaction);
      transaction.executeRaw = (query) => {
        if (query.sql === "COMMIT" || query.sql === "ROLLBACK") holder.connection = undefined;
        return execute(query);
      };
      return transaction;
    };
    return adapter;
  }
}

export function firstTableOf(sql: string): string {
  return `table ${/\b(?:FROM|INTO|UPDATE)\s+(?:"public"\.)?"?(\w+)/.exec(sql)?.[1] ?? "none"}`;
}

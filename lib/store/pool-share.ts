import { PrismaPg } from "@prisma/adapter-pg";
import pLimit, { type LimitFunction } from "p-limit";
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

/** Prisma's adapter, with each table as one kind of work for the statements that are outside a transaction. */
export class PoolSharingAdapter extends PrismaPg {
  override async connect() {
    const adapter = await super.connect();
    const queryRaw = adapter.queryRaw.bind(adapter);
    const executeRaw = adapter.executeRaw.bind(adapter);
    adapter.queryRaw = (query) => withinPoolShare(firstTableOf(query.sql), () => queryRaw(query));
    adapter.executeRaw = (query) => withinPoolShare(firstTableOf(query.sql), () => executeRaw(query));
    return adapter;
  }
}

function firstTableOf(sql: string): string {
  return `table ${/\b(?:FROM|INTO|UPDATE)\s+(?:"public"\.)?"?(\w+)/.exec(sql)?.[1] ?? "none"}`;
}

import { setImmediate as yieldToEventLoop } from "node:timers/promises";
import { LRUCache } from "lru-cache";
import pLimit from "p-limit";
import { StreamState } from "@/lib/core/events/stream-state";
import type { NewEvent } from "@/lib/core/events/types";
import { shared } from "@/lib/host/shared";
import { noteInSpan } from "@/lib/host/tracing";
import { currentTransaction, type Db, db, transaction } from "@/lib/store/db";
import { directQuery, sql } from "@/lib/store/direct-query";
import { countEvents } from "@/lib/store/usage/count-events";
import { StreamRedaction } from "./redaction";
import { spanAttributesOf } from "./span-attributes";
import { append, eachEvent, type Head, prepare, type ReadyEvent } from "./streams";

/** The state of streams as it was when this process released them, so that the next claim reads only what is new. */
const cachedStates = shared(
  "stream states",
  () => new LRUCache<string, { state: StreamState; seq: number }>({ max: 100, ttl: 600_000 }),
);

/** A call of `atomically` that is under way, with the events that its work has added. */
interface Scope {
  tx: Db;
  events: ReadyEvent[];
}

const quickMs = 50;

/**
 * A worker's access to one claimed stream. An event is applied to `state` as soon as it is added, and is stored at the
 * next commit, so all the events between two effects take one round trip. After a commit throws, the log can't be used.
 * Several tasks may share it: one task's transaction neither includes nor delays the commits of another.
 */
export class StreamLog {
  /** Every event passes through this on its way in. */
  readonly redaction: StreamRedaction;
  private pending: ReadyEvent[] = [];
  private scope: Scope | undefined;
  /** Set when `state` counts events whose commit failed, after which nothing more may be stored. */
  private lost: { error: unknown } | undefined;
  private backgroundCommit: Promise<unknown> = Promise.resolve();
  private readonly effects = new Set<Promise<unknown>>();
  /** The lock for reading or changing `head`. */
  private readonly headLock = pLimit(1);
  private readonly transactionLock = pLimit(1);

  private constructor(
    private head: Head,
    readonly state: StreamState,
    private readonly workerSignal: AbortSignal,
  ) {
    this.redaction = new StreamRedaction(head.id);
  }

  /** Once `workerSignal` aborts, nothing more is written. */
  static async open(head: Head, workerSignal: AbortSignal): Promise<StreamLog> {
    const { state, seq } = cachedStates.get(head.id) ?? { state: new StreamState(), seq: 0 };
    cachedStates.delete(head.id);
    const unread = seq < head.seq ? eachEvent(db(), head.id, { after: seq, before: head.seq + 1 }) : [];
    for await (const event of unread) state.apply(event);
    return new StreamLog(head, state, workerSignal);
  }

  get id(): string {
    return this.head.id;
  }

  get seq(): number {
    return this.head.seq;
  }

  /** Settles once the outside effects that are under way have their results stored. */
  get effectRecorded(): Promise<unknown> {
    return Promise.allSettled(this.effects);
  }

  /** Settles once the commit that `atomicallyInBackground` began has ended, so that a query sees its writes. */
  get writesVisible(): Promise<unknown> {
    return this.backgroundCommit;
  }

  /** Whether the running code was called from `atomically`. */
  get isInTransaction(): boolean {
    return this.ownScope() !== undefined;
  }

  /** Returns the event's data as it will be stored. */
  add<Event extends NewEvent>(event: Event): Event["data"] {
    const ready = prepare(this.redaction.event(event), this.state);
    (this.ownScope()?.events ?? this.pending).push(ready);
    this.state.apply(ready);
    noteInSpan(spanAttributesOf(ready));
    return ready.data;
  }

  /** Stores what was added. Inside `atomically`, that is left to its end. */
  async commit(): Promise<void> {
    if (this.ownScope()) return;
    const last = this.pending.at(-1);
    await this.headLock(() =>
      // An earlier commit may have stored these events by now. Those that were added since can wait for the next.
      this.store(last && this.pending.includes(last) ? this.pending : []).catch((error) => {
        // The events may have been stored all the same, so they must not be sent again.
        this.lost ??= { error };
        throw error;
      }),
    );
  }

  /** Stores what was added while `work` runs. That is safe for work that may be done again, such as a read. */
  async commitDuring<T>(work: () => Promise<T>): Promise<T> {
    const [committed, worked] = await Promise.allSettled([this.commit(), work()]);
    if (committed.status === "rejected") throw committed.reason;
    if (worked.status === "rejected") throw worked.reason;
    return worked.value;
  }

  /** Like `commitDuring`, but only if `work` is slow. After quick work, the events are left for the next commit. */
  async commitIfSlow<T>(work: () => Promise<T>): Promise<T> {
    const working = work();
    const isSlow = await new Promise<boolean>((resolve) => {
      const timer = setTimeout(resolve, quickMs, true);
      const onSettled = () => {
        clearTimeout(timer);
        resolve(false);
      };
      working.then(onSettled, onSettled);
    });
    return isSlow ? this.commitDuring(() => working) : working;
  }

  /** Stores what was added both before and after `work`, whose effect is outside Postgres. */
  commitAround<T>(work: () => Promise<T>): Promise<T> {
    const done = this.commit()
      .then(work)
      .then((result) => this.commit().then(() => result));
    this.effects.add(done);
    return done.finally(() => this.effects.delete(done));
  }

  /**
   * Commits `work`'s own writes together with the events added so far. `work` must add none unless it succeeds.
   * `kind` is as for `transaction`.
   */
  async atomically<T>(work: (tx: Db) => Promise<T>, kind = work.toString()): Promise<T> {
    const enclosing = this.ownScope();
    return enclosing ? work(enclosing.tx) : this.transact(work, kind);
  }

  /**
   * Like `atomically` for a new transaction, but it resolves as soon as `work` has. The commit goes on meanwhile, and
   * includes the events that the caller adds before it next waits for I/O. Every later commit waits for this one, and
   * throws if it failed, so nothing that follows can be stored or have an effect without it.
   */
  atomicallyInBackground<T>(work: (tx: Db) => Promise<T>, kind: string): Promise<T> {
    if (this.isInTransaction) throw new Error("A transaction is already open.");
    return new Promise((resolve, reject) => {
      const ended = this.transact(work, kind, (result) => {
        this.backgroundCommit = Promise.allSettled([ended]);
        resolve(result);
      });
      ended.catch(reject);
    });
  }

  /** `returnEarly` is given `work`'s result once no other commit can come before this one. */
  private transact<T>(work: (tx: Db) => Promise<T>, kind: string, returnEarly?: (result: T) => void): Promise<T> {
    const events: ReadyEvent[] = [];
    let hasReturned = false;
    const workAndStore = async (tx: Db, ended: () => Promise<unknown>) => {
      this.scope = { tx, events };
      const result = await work(tx).finally(() => {
        this.scope = undefined;
      });
      // The head is locked from here until the transaction has ended, and no sooner, since `work` may be slow.
      await new Promise<void>((locked) => void this.headLock(() => Promise.allSettled([locked(), ended()])));
      events.unshift(...this.pending.splice(0));
      if (returnEarly) {
        hasReturned = true;
        returnEarly(result);
        await yieldToEventLoop();
        events.push(...this.pending.splice(0));
      }
      await this.store(events.slice(), tx);
      return result;
    };
    return this.transactionLock(() => {
      const ended: Promise<T> = transaction((tx) => workAndStore(tx, () => ended), { kind }).catch((error) => {
        if (events.length > 0 || hasReturned) this.lost = { error };
        throw error;
      });
      return ended;
    });
  }

  /** Reads the events that others have appended: a message, a cancel, a decision. */
  catchUp(): Promise<void> {
    return this.headLock(() => this.read(db()));
  }

  /** Caches the state for whoever opens the stream next in this process. */
  async close(): Promise<void> {
    await this.commit();
    // An outside session's state is small however long its log is, so it is kept through any pause.
    cachedStates.set(this.id, { state: this.state, seq: this.seq }, this.state.client.kind && { ttl: 0 });
  }

  /** Stores `queue` and empties it. */
  private async store(queue: ReadyEvent[], tx?: Db): Promise<void> {
    this.workerSignal.throwIfAborted();
    if (this.lost) throw this.lost.error;
    while (queue.length > 0) {
      const events = [...queue];
      const moved = await append(tx, this.head, events, this.state.status);
      if (moved) {
        this.head = moved;
        countEvents(events, this.state.provenance.appId);
        queue.splice(0, events.length);
        return;
      }
      await this.read(tx ?? db());
    }
  }

  private async read(client: Db): Promise<void> {
    const [head] = await directQuery<Head>(client, sql`SELECT id, seq, hash, epoch FROM streams WHERE id = ${this.id}`);
    if (head?.epoch !== this.head.epoch) throw new Error(`Another worker has taken over ${this.id}.`);
    if (head.seq === this.seq) return;
    const range = { after: this.seq, before: head.seq + 1 };
    const events = [];
    for await (const event of eachEvent(client, this.id, range)) events.push(event);
    for (const event of events) this.state.apply(event);
    this.head = head;
  }

  /** The open transaction, if the running code was called from it. */
  private ownScope(): Scope | undefined {
    return this.scope?.tx === currentTransaction() ? this.scope : undefined;
  }
}

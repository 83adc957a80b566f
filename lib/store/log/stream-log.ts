import { setTimeout as sleep } from "node:timers/promises";
import { LRUCache } from "lru-cache";
import { StreamState } from "@/lib/core/events/stream-state";
import type { NewEvent } from "@/lib/core/events/types";
import { shared } from "@/lib/host/shared";
import { noteInSpan } from "@/lib/host/tracing";
import { type Db, db, transaction } from "@/lib/store/db";
import { spanAttributesOf } from "./span-attributes";
import { append, eachEvent, type Head, prepare, type ReadyEvent } from "./streams";

/** Folds that were put down in step with the database, so that the next turn reads only what is new. */
const folds = shared(
  "folds",
  () => new LRUCache<string, { state: StreamState; seq: number }>({ max: 100, ttl: 600_000 }),
);

const quickMs = 50;

/**
 * A worker's hold on one stream. An event counts in `state` as soon as it is added and is stored at the next commit,
 * so the events between two effects cost one round trip. If a commit throws, the log is of no more use.
 */
export class StreamLog {
  /** Settles once the outside effect that is under way, if there is one, is on record. */
  effectRecorded: Promise<unknown> = Promise.resolve();
  private pending: ReadyEvent[] = [];
  private transaction: Db | undefined;
  private lastInLine: Promise<unknown> = Promise.resolve();

  private constructor(
    private head: Head,
    readonly state: StreamState,
    private readonly dropped: AbortSignal,
  ) {}

  /** Once `dropped` aborts, nothing more is written. */
  static async open(head: Head, dropped: AbortSignal): Promise<StreamLog> {
    const { state, seq } = folds.get(head.id) ?? { state: new StreamState(), seq: 0 };
    folds.delete(head.id);
    const unread = seq < head.seq ? eachEvent(db(), head.id, { after: seq, before: head.seq + 1 }) : [];
    for await (const event of unread) state.apply(event);
    return new StreamLog(head, state, dropped);
  }

  get id(): string {
    return this.head.id;
  }

  get seq(): number {
    return this.head.seq;
  }

  /** Gives the event's data as it will be stored. */
  add<Event extends NewEvent>(event: Event): Event["data"] {
    const ready = prepare(event, this.state);
    this.pending.push(ready);
    this.state.apply(ready);
    noteInSpan(spanAttributesOf(ready));
    return ready.data;
  }

  /** Stores what was added. Inside `atomically`, that is left to its end. */
  async commit(): Promise<void> {
    if (!this.transaction) await this.inLine(() => this.store());
  }

  /** Stores what was added while `work` runs. That is safe for work that may be done again, such as a read. */
  async commitDuring<T>(work: () => Promise<T>): Promise<T> {
    const [committed, worked] = await Promise.allSettled([this.commit(), work()]);
    if (committed.status === "rejected") throw committed.reason;
    if (worked.status === "rejected") throw worked.reason;
    return worked.value;
  }

  /** The same, but quick work leaves it to the next commit, since no one would have had time to see it under way. */
  async commitIfSlow<T>(work: () => Promise<T>): Promise<T> {
    const working = work();
    const isSlow = await Promise.race([Promise.allSettled([working]).then(() => false), sleep(quickMs, true)]);
    return isSlow ? this.commitDuring(() => working) : working;
  }

  /** Stores what was added both before and after `work`, whose effect is outside Postgres. */
  commitAround<T>(work: () => Promise<T>): Promise<T> {
    const done = this.commit()
      .then(work)
      .then((result) => this.commit().then(() => result));
    this.effectRecorded = done.catch(() => {});
    return done;
  }

  /**
   * Commits `work`'s own writes together with the events added so far. `work` must add none unless it succeeds.
   * `kind` is as for `transaction`.
   */
  async atomically<T>(work: (tx: Db) => Promise<T>, kind = work.toString()): Promise<T> {
    if (this.transaction) return work(this.transaction);
    const workAndStore = async (tx: Db) => {
      this.transaction = tx;
      const result = await work(tx).finally(() => {
        this.transaction = undefined;
      });
      await this.store(tx);
      return result;
    };
    return this.inLine(() => transaction(workAndStore, { kind }));
  }

  /** Takes in what others have appended: a message, a cancel, a decision. */
  catchUp(): Promise<void> {
    return this.inLine(() => this.read(db()));
  }

  /** Keeps the fold for whoever opens the stream next in this process. */
  async close(): Promise<void> {
    await this.commit();
    folds.set(this.id, { state: this.state, seq: this.seq });
  }

  private async store(tx?: Db): Promise<void> {
    this.dropped.throwIfAborted();
    while (this.pending.length > 0) {
      const events = [...this.pending];
      const moved = await append(tx, this.head, events, this.state.status);
      if (moved) {
        this.head = moved;
        this.pending.splice(0, events.length);
        return;
      }
      await this.read(tx ?? db());
    }
  }

  private async read(client: Db): Promise<void> {
    const head = await client.stream.findUnique({ where: { id: this.id } });
    if (head?.epoch !== this.head.epoch) throw new Error(`Another worker has taken over ${this.id}.`);
    if (head.seq === this.seq) return;
    const range = { after: this.seq, before: head.seq + 1 };
    const events = [];
    for await (const event of eachEvent(client, this.id, range)) events.push(event);
    for (const event of events) this.state.apply(event);
    this.head = head;
  }

  private inLine<T>(work: () => Promise<T>): Promise<T> {
    const done = this.lastInLine.then(work);
    this.lastInLine = done.catch(() => {});
    return done;
  }
}

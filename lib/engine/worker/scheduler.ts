import { once } from "node:events";
import type { Claim } from "@/lib/store/workers/leases";
import { claimPostponed, postponeStream, usersWithPostponed } from "@/lib/store/workers/postponed";
import { Capacity } from "./capacity";

/** Begins work on a claimed stream. The promise resolves when the stream has been released. */
type Start = (claim: Claim, failures: number) => Promise<void>;

/**
 * Shares a worker's slots between people. A stream whose person has no room is postponed: it leaves the job queue, so
 * that nobody else waits behind it, and starts when a slot is free for that person.
 */
export class Scheduler {
  readonly capacity = new Capacity();
  /** The people who have postponed streams, in the order of their turns. The value changes each time one is added. */
  private readonly waiting = new Map<string, symbol>();

  constructor(private readonly start: Start) {}

  /** Starts a stream that was just claimed, or postpones it. New work never overtakes its person's postponed work. */
  async admit(claim: Claim, failures: number): Promise<void> {
    const { userId } = claim;
    const mustWait = userId !== null && (this.waiting.has(userId) || this.capacity.roomFor(userId) === 0);
    if (mustWait && (await postponeStream(claim, failures))) this.markWaiting(userId);
    else this.capacity.count(userId, this.start(claim, failures));
  }

  /** Learns of streams that other workers have postponed, including workers that have since crashed. */
  async findPostponed(): Promise<void> {
    for (const userId of await usersWithPostponed()) this.markWaiting(userId);
  }

  /** Starts postponed streams as slots become free, taking people in turn, until `signal` aborts. */
  async resumePostponed(workerId: string, signal: AbortSignal): Promise<void> {
    while (!signal.aborted) {
      const next = [...this.waiting].find(([userId]) => this.capacity.roomFor(userId) > 0);
      if (next) await this.takeTurn(...next, workerId);
      else await once(this.capacity.changes, "change", { signal }).catch(() => {});
    }
  }

  private async takeTurn(userId: string, mark: symbol, workerId: string): Promise<void> {
    const room = this.capacity.roomFor(userId);
    const claims = await claimPostponed(userId, room, workerId);
    for (const claim of claims) this.capacity.count(userId, this.start(claim, claim.failures));
    const mayHaveMore = claims.length === room || this.waiting.get(userId) !== mark;
    this.waiting.delete(userId);
    if (mayHaveMore) this.markWaiting(userId);
  }

  private markWaiting(userId: string): void {
    this.waiting.set(userId, Symbol());
    this.capacity.changes.emit("change");
  }
}

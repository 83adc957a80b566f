import { EventEmitter, once } from "node:events";
import { limits } from "@/lib/core/limits";

/**
 * How long a stream counts as starting. After that it is assumed to be waiting on a model or a tool, which uses no CPU.
 */
const startingMs = 1000;

/** The slots of one kind, and who has taken them. `null` stands for streams that count towards no person. */
class Slots {
  private readonly takenBy = new Map<string | null, number>();

  constructor(public free: number) {}

  /** A person may have half of the slots that others are not using, so there are always some left for the next. */
  roomFor(userId: string): number {
    return Math.ceil((this.free - (this.takenBy.get(userId) ?? 0)) / 2);
  }

  add(userId: string | null, count: 1 | -1): void {
    this.free -= count;
    this.takenBy.set(userId, (this.takenBy.get(userId) ?? 0) + count);
  }
}

/** Decides when a worker may start on another stream. Streams that only wait don't keep new ones from starting. */
export class Capacity {
  private readonly running = new Slots(limits.streamsPerWorker);
  /** Limits how many streams start at once, so that a backlog doesn't slow down those that have started. */
  private readonly starting = new Slots(limits.startingStreamsPerWorker);
  /** Emits `change` whenever work that had to wait may be able to start. */
  readonly changes = new EventEmitter().setMaxListeners(0);

  /** Resolves when the worker may claim one more stream. */
  async waitForSlot(): Promise<void> {
    while (this.starting.free <= 0 || this.running.free <= 0) await once(this.changes, "change");
  }

  /** How many more of this person's streams the worker may start now. */
  roomFor(userId: string): number {
    return Math.max(0, Math.min(this.running.roomFor(userId), this.starting.roomFor(userId)));
  }

  /** Counts a stream until `done` resolves. */
  count(userId: string | null, done: Promise<void>): void {
    this.running.add(userId, 1);
    this.starting.add(userId, 1);
    let isStarting = true;
    const endStart = () => {
      clearTimeout(timer);
      if (isStarting) this.starting.add(userId, -1);
      isStarting = false;
      this.changes.emit("change");
    };
    const timer = setTimeout(endStart, startingMs).unref();
    void done.then(() => {
      this.running.add(userId, -1);
      endStart();
    });
  }
}

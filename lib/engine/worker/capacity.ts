import { EventEmitter, once } from "node:events";
import { limits } from "@/lib/core/limits";

/** How many streams a worker starts on at a time. It paces a backlog, so that what has been started gets to finish. */
const mostStarting = 256;

/** A stream that takes longer than this is waiting on a model or a tool, which costs only its memory. */
const startingMs = 1000;

/** Decides when a worker may claim another stream. Streams that only wait don't keep new ones from starting. */
export class Capacity {
  private running = 0;
  private readonly starting = new Set<Promise<void>>();
  private readonly changes = new EventEmitter().setMaxListeners(0);

  /** Resolves when the worker may claim one more stream. */
  async waitForSlot(): Promise<void> {
    while (this.starting.size >= mostStarting || this.running >= limits.streamsPerWorker) {
      await once(this.changes, "freed");
    }
  }

  /** Counts a stream until `done` resolves. */
  count(done: Promise<void>): void {
    this.running++;
    this.starting.add(done);
    const endStart = () => {
      clearTimeout(timer);
      this.starting.delete(done);
      this.changes.emit("freed");
    };
    const timer = setTimeout(endStart, startingMs).unref();
    void done.then(() => {
      this.running--;
      endStart();
    });
  }
}

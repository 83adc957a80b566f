import { EventEmitter, once, setMaxListeners } from "node:events";
import type { Progress } from "@/lib/engine/context/context";

/** Named pieces of work that run at the same time on one stream. If one throws, all are stopped, as by a crash. */
export class Tasks {
  /** Aborts when the worker stops working on the stream, or a task throws. */
  readonly workerSignal: AbortSignal;
  private readonly running = new Map<string, Promise<void>>();
  private readonly suspended = new Set<string>();
  private readonly failure = new AbortController();
  private readonly changes = new EventEmitter().setMaxListeners(0);

  constructor(workerSignal: AbortSignal) {
    this.workerSignal = AbortSignal.any([workerSignal, this.failure.signal]);
    setMaxListeners(0, this.workerSignal);
  }

  get isIdle(): boolean {
    return this.running.size === 0;
  }

  isRunning(name: string): boolean {
    return this.running.has(name);
  }

  isSuspended(name: string): boolean {
    return this.suspended.has(name);
  }

  /** Does nothing while a task of this name is running or suspended. The promise settles with it, and never rejects. */
  start(name: string, work: () => Promise<Progress>): Promise<void> | undefined {
    if (this.running.has(name) || this.suspended.has(name)) return this.running.get(name);
    const task = work()
      .then(
        ({ type }) => void (type === "suspended" && this.suspended.add(name)),
        (error) => this.failure.abort(error),
      )
      .finally(() => {
        this.running.delete(name);
        this.notify();
      });
    this.running.set(name, task);
    return task;
  }

  /** Lets suspended tasks start again, because what they wait for may have happened. */
  resumeAll(): void {
    this.suspended.clear();
    this.notify();
  }

  notify(): void {
    this.changes.emit("change");
  }

  /** Resolves when a task ends or `notify` is called, and rejects when `signal` aborts. */
  nextChange(signal?: AbortSignal): Promise<unknown> {
    return once(this.changes, "change", { signal });
  }
}

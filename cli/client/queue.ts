import { mkdirSync, renameSync, rmSync } from "node:fs";
import path from "node:path";
import { jsonText } from "@/lib/core/json";
import { formatBytes, limits } from "@/lib/core/limits";
import type { LocalEvent } from "@/lib/core/local/types";
import { SetupError } from "@/lib/host/setup-error";
import { type Connection, namesIn } from "./connection";
import { readJsonFile, writeJsonFile } from "./files";

/**
 * The events that wait for the server, as one file each, named `PLACE-BYTES-ID.json`. A file appears whole or not at
 * all, so writers need no lock and a killed one leaves nothing to repair.
 */
export class Queue {
  readonly folder: string;
  /** The folder for events that are damaged, or that the server rejected as invalid or too large. */
  readonly rejectedFolder: string;

  constructor({ folder }: Pick<Connection, "folder">) {
    this.folder = path.join(folder, "queue");
    this.rejectedFolder = path.join(folder, "rejected");
  }

  /** The file names of the waiting events, oldest first. */
  names(): string[] {
    return namesIn(this.folder)
      .filter((name) => name.endsWith(".json"))
      .sort();
  }

  /**
   * Throws if there is no room. Only calls are refused at the limit; other events have as much room again, so that the
   * results of the calls that were allowed are kept.
   */
  requireRoom({ isCall }: { isCall: boolean }): void {
    const names = this.names();
    const bytes = names.reduce((sum, name) => sum + Number(name.split("-")[1]), 0);
    const share = isCall ? 1 : 2;
    if (names.length < mostEvents() * share && bytes < limits.queuedBytes * share) return;
    throw new SetupError(
      `This machine's queue is full: ${names.length} events (${formatBytes(bytes)}) are waiting to be delivered. ` +
        "Reconnect to Sluice, or run `sluice doctor`.",
    );
  }

  /** Adds an event at the end of the queue, even if the clock has been set back. */
  add(event: LocalEvent): void {
    const last = Number(this.names().at(-1)?.split("-")[0] ?? 0);
    const place = String(Math.max(Date.now(), last + 1)).padStart(15, "0");
    const name = `${place}-${Buffer.byteLength(jsonText(event))}-${event.id}.json`;
    writeJsonFile(path.join(this.folder, name), event, { flush: true });
  }

  /** Reads an event. Undefined if another process has delivered it, or the file is damaged. */
  read(name: string): LocalEvent | undefined {
    return readJsonFile<LocalEvent>(path.join(this.folder, name));
  }

  remove(name: string): void {
    rmSync(path.join(this.folder, name), { force: true });
  }

  /** Moves an event to `rejectedFolder`, so that it doesn't block the later ones. */
  reject(name: string): void {
    mkdirSync(this.rejectedFolder, { recursive: true, mode: 0o700 });
    try {
      renameSync(path.join(this.folder, name), path.join(this.rejectedFolder, name));
    } catch (error) {
      if (this.names().includes(name)) throw error;
    }
  }
}

function mostEvents(): number {
  const { SLUICE_QUEUE_LIMIT: given } = process.env;
  if (given && !/^[1-9]\d*$/.test(given)) throw new SetupError("Set SLUICE_QUEUE_LIMIT to a number of events.");
  return given ? Number(given) : limits.queuedEvents;
}

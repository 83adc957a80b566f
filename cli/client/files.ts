import { existsSync, mkdirSync, readFileSync, renameSync, rmSync, statSync, unlinkSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import path from "node:path";
import { jsonText, parseJson } from "@/lib/core/json";

/**
 * A path in the client's data folder. The folder is not configurable, since the built-in packs protect it by this path.
 */
export function clientFolder(...parts: string[]): string {
  return path.join(homedir(), ".config", "sluice", ...parts);
}

/** Reads a JSON file. Undefined if the file is missing, or a power cut has left it incomplete. */
export function readJsonFile<Value>(file: string): Value | undefined {
  return parseJson(readTextFile(file) ?? "") as Value | undefined;
}

export function readTextFile(file: string): string | undefined {
  try {
    return readFileSync(file, "utf8");
  } catch (error) {
    if (codeOf(error) === "ENOENT") return undefined;
    throw error;
  }
}

/** Writes a JSON file atomically, readable only by the user. With `flush`, it survives a power cut. */
export function writeJsonFile(file: string, value: unknown, { flush = false } = {}): void {
  const temporary = path.join(path.dirname(file), `.${process.pid}.draft`);
  mkdirSync(path.dirname(file), { recursive: true, mode: 0o700 });
  writeFileSync(temporary, jsonText(value), { mode: 0o600, flush });
  renameSync(temporary, file);
}

/** A lock is held for a few milliseconds, so one this old was left by a process that was killed. */
const abandonedLockMs = 2000;

/** Lets `change` alter the value in `file`, while no other process can. */
export async function updateJsonFile<Value, Result>(
  file: string,
  initial: Value,
  change: (value: Value) => Result,
): Promise<Result> {
  const lock = `${file}.lock`;
  mkdirSync(path.dirname(file), { recursive: true, mode: 0o700 });
  while (!tryToCreate(lock)) {
    if (ageOf(lock) > abandonedLockMs) rmSync(lock, { force: true });
    else await new Promise((resolve) => setTimeout(resolve, 5));
  }
  try {
    const value = readJsonFile<Value>(file) ?? initial;
    const result = change(value);
    writeJsonFile(file, value);
    return result;
  } finally {
    // Unlike `rmSync`, this loads no further module. The lock is gone if another process took it for abandoned.
    if (existsSync(lock)) unlinkSync(lock);
  }
}

/** The milliseconds since a file was changed, or 0 if there is none. */
export function ageOf(file: string): number {
  const stats = statSync(file, { throwIfNoEntry: false });
  return stats ? Math.abs(Date.now() - stats.mtimeMs) : 0;
}

/** An id for a file or an event. Loading `node:crypto` for it would slow every decision. */
export function randomId(): string {
  return [0, 1].map(() => Math.random().toString(36).slice(2, 12)).join("");
}

function tryToCreate(file: string): boolean {
  try {
    writeFileSync(file, "", { flag: "wx" });
    return true;
  } catch (error) {
    if (codeOf(error) === "EEXIST") return false;
    throw error;
  }
}

function codeOf(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException).code;
}

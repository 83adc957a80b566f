import { readdir } from "node:fs/promises";
import path from "node:path";
import { ownFilesUnder } from "@/lib/modules/sandbox/own-files";

export interface DiskEntry {
  file: string;
  type: "file" | "dir" | "link";
}

const notEntered = new Set([".git", "node_modules"]);

/** One folder's files, folders and links, by name, without Sluice's own. */
export async function entriesOf(folder: string, hidden = ownFilesUnder(folder)): Promise<DiskEntry[]> {
  const entries = await readdir(folder, { withFileTypes: true });
  return entries
    .filter((entry) => entry.isFile() || entry.isDirectory() || entry.isSymbolicLink())
    .map((entry): DiskEntry => {
      return {
        file: path.join(folder, entry.name),
        type: entry.isFile() ? "file" : entry.isDirectory() ? "dir" : "link",
      };
    })
    .filter(({ file }) => !hidden.includes(file))
    .sort((a, b) => (a.file < b.file ? -1 : 1));
}

/** Everything under a folder, shallowest first. It follows no link, and skips folders that it can't read. */
export async function* walk(start: string): AsyncGenerator<DiskEntry> {
  const hidden = ownFilesUnder(start);
  const folders = [start];
  for (const folder of folders) {
    for (const entry of await entriesOf(folder, hidden).catch(() => [])) {
      if (notEntered.has(path.basename(entry.file))) continue;
      if (entry.type === "dir") folders.push(entry.file);
      yield entry;
    }
  }
}

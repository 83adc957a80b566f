import { constants, existsSync } from "node:fs";
import { type FileHandle, lstat, mkdir, open, readlink, rmdir, unlink } from "node:fs/promises";
import path from "node:path";
import { SluiceError } from "@/lib/core/errors";

// Every path here is a real path that `confine` has passed.

const { O_RDONLY, O_WRONLY, O_CREAT, O_APPEND, O_DIRECTORY, O_NOFOLLOW, O_NONBLOCK } = constants;
const flagsByPurpose = { read: O_RDONLY, write: O_WRONLY | O_CREAT | O_APPEND };

/** Opens a plain file, never a link, a pipe or a device. One opened to write is created, with its folders. */
export async function openOnDisk(
  file: string,
  purpose: "read" | "write",
): Promise<{ handle: FileHandle; size: number }> {
  if (purpose === "write") await makeFolder(path.dirname(file));
  const handle = await withSafePath(file, (entry) => open(entry, flagsByPurpose[purpose] | O_NOFOLLOW | O_NONBLOCK));
  const stats = await handle.stat();
  if (stats.isFile()) return { handle, size: stats.size };
  await handle.close();
  throw new SluiceError("invalid", `${file} is ${stats.isDirectory() ? "a folder" : "not a plain file"}. Name a file.`);
}

export async function withFile<Result>(
  file: string,
  purpose: "read" | "write",
  use: (handle: FileHandle, size: number) => Promise<Result>,
): Promise<Result> {
  const { handle, size } = await openOnDisk(file, purpose);
  return use(handle, size).finally(() => handle.close());
}

/** Replaces the content of a file that was opened to write, which is in append mode. */
export async function overwrite(handle: FileHandle, content: string | Buffer): Promise<void> {
  await handle.truncate();
  await handle.appendFile(content);
}

export function removeFromDisk(file: string): Promise<void> {
  return withSafePath(file, async (entry) => ((await lstat(entry)).isDirectory() ? rmdir(entry) : unlink(entry)));
}

async function makeFolder(folder: string): Promise<void> {
  if (existsSync(folder)) return;
  await makeFolder(path.dirname(folder));
  await withSafePath(folder, (entry) => mkdir(entry, { recursive: true }));
}

/**
 * Gives `use` a safe path to `file`. A background command could swap a folder for a link after the path was checked. On
 * Linux the folder is opened, checked again, and then reached only through its descriptor.
 */
async function withSafePath<Result>(file: string, use: (entry: string) => Promise<Result>): Promise<Result> {
  let folder: FileHandle | undefined;
  try {
    if (process.platform !== "linux") return await use(file);
    folder = await open(path.dirname(file), O_RDONLY | O_DIRECTORY);
    const descriptor = `/proc/self/fd/${folder.fd}`;
    if ((await readlink(descriptor)) === path.dirname(file)) return await use(`${descriptor}/${path.basename(file)}`);
    throw new SluiceError("conflict", `The folder of ${file} has just moved. Try again.`);
  } catch (error) {
    throw explain(error, file);
  } finally {
    await folder?.close();
  }
}

const problems: Record<string, string> = {
  ENOTDIR: "has a file where it needs a folder. Choose another path.",
  EEXIST: "is in the way. Choose another path.",
  EISDIR: "is a folder. Name a file.",
  ELOOP: "has just become a link. Try again.",
  ENXIO: "is not a plain file. Name a file.",
  ENOTEMPTY: "is a folder that isn't empty. Delete what it holds first.",
  ENAMETOOLONG: "has too long a name. Shorten it.",
  EACCES: "is not accessible to the user that Sluice runs as. Change its permissions.",
  EPERM: "is not accessible to the user that Sluice runs as. Change its permissions.",
  EROFS: "is on a read-only disk. Choose another path.",
  ENOSPC: "can't be written, as the disk is full. Free some space.",
};

/** Turns a file system error into one that tells the user what is wrong with `file`. */
export function explain(error: unknown, file: string): unknown {
  const { code = "" } = error as NodeJS.ErrnoException;
  if (code === "ENOENT") return new SluiceError("not_found", `${file} does not exist. Check the path.`);
  return problems[code] ? new SluiceError("invalid", `${file} ${problems[code]}`) : error;
}

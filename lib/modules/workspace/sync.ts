import path from "node:path";
import { isSluiceError, SluiceError } from "@/lib/core/errors";
import { confine, confineEntry } from "@/lib/modules/files/confine";
import { overwrite, removeFromDisk, withFile } from "@/lib/modules/files/disk";
import { type FileKey, readFileText } from "@/lib/store/chats/workspace-files";
import type { WorkspaceContext } from "./paths";

// These run after the change to the file's row and under its lock, so copies are written in the order of commits.

export async function syncText(key: FileKey, text: string, context: WorkspaceContext): Promise<void> {
  if (!context.config.sync_to_disk) return;
  await withFile(await confine(...copyOf(key, context)), "write", (handle) => overwrite(handle, text));
}

/**
 * Appends to the copy on disk. A copy of the wrong size, as after an append that was rolled back, is rewritten in full.
 */
export async function syncAppend(
  key: FileKey,
  text: string,
  newSize: number,
  context: WorkspaceContext,
): Promise<void> {
  if (!context.config.sync_to_disk) return;
  const file = await confine(...copyOf(key, context));
  const oldSize = newSize - Buffer.byteLength(text);
  await withFile(file, "write", async (handle, size) => {
    if (size === oldSize) return handle.appendFile(text);
    if (oldSize === 0 && !(size <= newSize && (await holdsStartOf(file, text)))) {
      const fix = "Append to it with filesystem.write, or choose another path.";
      throw new SluiceError("conflict", `${key.path} is already on disk, and syncing would overwrite it. ${fix}`);
    }
    await overwrite(handle, (await readFileText(context.db, key)) ?? "");
  });
}

export async function syncDelete(key: FileKey, context: WorkspaceContext): Promise<void> {
  if (!context.config.sync_to_disk) return;
  await removeFromDisk(await confineEntry(...copyOf(key, context))).catch((error) => {
    if (!isSluiceError(error) || error.code !== "not_found") throw error;
  });
}

function holdsStartOf(file: string, text: string): Promise<boolean> {
  return withFile(file, "read", async (handle, size) =>
    Buffer.from(text)
      .subarray(0, size)
      .equals(await handle.readFile()),
  );
}

function copyOf(key: FileKey, { session, config }: WorkspaceContext): [root: string, name: string] {
  if (session.workdir) return [session.workdir, path.join(config.sync_path, key.path)];
  throw new SluiceError(
    "not_set_up",
    "`sync_to_disk` needs a working directory. Turn it off, or change `workdir_mode`.",
  );
}

import { Readable } from "node:stream";
import { isSluiceError } from "@/lib/core/errors";
import { workspacePath } from "@/lib/modules/workspace/paths";
import { readFileText } from "@/lib/store/chats/workspace-files";
import type { Db } from "@/lib/store/db";
import { confine } from "./confine";
import { openOnDisk } from "./disk";

export interface FileOwner {
  id: string;
  workdir: string | null;
}

export interface OpenFile {
  size: number;
  body: ReadableStream<Uint8Array>;
}

/** A session's workspace file, else the one of that name in its working directory. */
export async function openSessionFile(db: Db, { id, workdir }: FileOwner, path: string): Promise<OpenFile | undefined> {
  try {
    const name = workspacePath(path, workdir);
    const text = await readFileText(db, { sessionId: id, path: name });
    if (text !== undefined) return fromText(text);
    return workdir ? await fromDisk(await confine(workdir, name)) : undefined;
  } catch (error) {
    // A path that is out of bounds gets the same answer as one that is missing.
    if (isSluiceError(error)) return undefined;
    throw error;
  }
}

function fromText(text: string): OpenFile {
  const blob = new Blob([text]);
  return { size: blob.size, body: blob.stream() };
}

async function fromDisk(file: string): Promise<OpenFile> {
  const { handle, size } = await openOnDisk(file, "read");
  // It stops at the size that is reported, even if a command is still adding to the file.
  if (size > 0) return { size, body: Readable.toWeb(handle.createReadStream({ end: size - 1 })) as OpenFile["body"] };
  await handle.close();
  return fromText("");
}

import { posix } from "node:path";
import { buffer } from "node:stream/consumers";
import { attachmentIdIn } from "@/lib/core/attachment";
import { SluiceError } from "@/lib/core/errors";
import { formatBytes, limits } from "@/lib/core/limits";
import { excerpt } from "@/lib/core/text";
import { type FileOwner, openSessionFile } from "@/lib/modules/files/session-file";
import { findAttachment, type NamedBytes } from "@/lib/store/inbox/attachments";
import type { ContactTarget } from "./provider";

/** The stored file that `name` refers to, if it is such a reference. */
export async function findStored(name: string, { db, userId }: ContactTarget) {
  const id = attachmentIdIn(name);
  const stored = id === undefined ? undefined : await findAttachment(db, userId, id);
  if (!id || stored) return stored;
  throw new SluiceError("not_found", `You have no stored file ${id}. Use the id from an earlier step's output.`);
}

export async function readSessionFile(session: FileOwner, path: string, { db }: ContactTarget): Promise<NamedBytes> {
  const file = await openSessionFile(db, session, path);
  if (!file) {
    throw new SluiceError(
      "not_found",
      `There is no file ${excerpt(path)} in the workspace. Check the path, or name the chat that has it as agentId.`,
    );
  }
  if (file.size <= limits.attachmentBytes) return { name: posix.basename(path), content: await buffer(file.body) };
  await file.body.cancel();
  throw new SluiceError(
    "too_large",
    `${excerpt(path)} is over the limit of ${formatBytes(limits.attachmentBytes)} for a file that is sent. Compress or split it.`,
  );
}

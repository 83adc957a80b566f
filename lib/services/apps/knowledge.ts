import { z } from "zod";
import { SluiceError } from "@/lib/core/errors";
import { formatBytes, limits } from "@/lib/core/limits";
import { byteLength, isLongerThan, storable } from "@/lib/core/text";
import { passagesOf } from "@/lib/engine/middleware/passages";
import type { Actor } from "@/lib/services/accounts/actor";
import { requireAdmin } from "@/lib/services/accounts/roles";
import { type PageQuery, readPage } from "@/lib/services/paging";
import { nameInput, parseForm, requireApp } from "@/lib/services/settings/model-forms";
import {
  type KnowledgeFile,
  knowledgeFilesOf,
  putKnowledgeFile,
  removeKnowledgeFile,
} from "@/lib/store/apps/knowledge";

export type { KnowledgeFile };

const uploadInput = z.object({
  collection: nameInput("knowledge base's name"),
  name: z
    .string("Give the file a name.")
    .trim()
    .max(200, "A file's name has at most 200 characters.")
    .regex(/\.(txt|text|md|mdx|markdown)$/i, "Upload a text or Markdown file, whose name ends in .txt or .md.")
    .transform(storable),
  text: z.string("Send the file's text."),
});

export type KnowledgeUpload = z.input<typeof uploadInput>;

export async function listKnowledge(_actor: Actor, appId: string, page: PageQuery) {
  await requireApp(appId);
  const { rows, hasMore } = await readPage(page, (window) => knowledgeFilesOf(appId, window));
  return { files: rows, hasMore };
}

/** Adds a file to one of the app's knowledge bases, in place of any of the same name. */
export async function uploadKnowledge(actor: Actor, appId: string, input: KnowledgeUpload): Promise<KnowledgeFile> {
  requireAdmin(actor, "add to a knowledge base");
  const { collection, name, text } = parseForm(uploadInput, input);
  if (isLongerThan(text, limits.knowledgeFileBytes)) {
    const limit = formatBytes(limits.knowledgeFileBytes);
    throw new SluiceError("too_large", `${name} is over the limit of ${limit}. Split it into smaller files.`);
  }
  if (text.includes("\0"))
    throw new SluiceError("invalid", `${name} is not UTF-8 text. Save it as UTF-8 and try again.`);

  const passages = passagesOf(storable(text));
  if (passages.length === 0) throw new SluiceError("invalid", `${name} is empty. Choose a file with text in it.`);
  await requireApp(appId);
  return putKnowledgeFile({ appId, collection, name, bytes: byteLength(text) }, passages, actor.id);
}

export async function deleteKnowledge(actor: Actor, appId: string, fileId: string): Promise<void> {
  requireAdmin(actor, "delete from a knowledge base");
  if (await removeKnowledgeFile(appId, fileId, actor.id)) return;
  throw new SluiceError("not_found", "This app has no such knowledge file. Reload the list.");
}

import { z } from "zod";
import { SluiceError } from "@/lib/core/errors";
import { formatBytes, limits } from "@/lib/core/limits";
import { passagesOf } from "@/lib/core/search/passages";
import type { App } from "@/lib/core/spec/app";
import { byteLength, isLongerThan, storable } from "@/lib/core/text";
import type { Actor } from "@/lib/services/accounts/actor";
import { requireAdmin } from "@/lib/services/accounts/roles";
import { type PageQuery, readPage } from "@/lib/services/paging";
import { nameInput, parseForm } from "@/lib/services/settings/model-forms";
import { loadApp, requireVersion } from "@/lib/store/apps/app-versions";
import {
  type KnowledgeFile,
  knowledgeFilesOf,
  putKnowledgeFile,
  removeKnowledgeFile,
} from "@/lib/store/apps/knowledge";

/** `warning` says why the app, as it is now, never reads the file. */
type ListedFile = KnowledgeFile & { warning: string | null };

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
  const { app } = await loadApp(appId, await requireVersion(appId));
  const { rows, hasMore } = await readPage(page, (window) => knowledgeFilesOf(appId, window));
  return { files: rows.map((file): ListedFile => ({ ...file, warning: whyUnused(app, file.collection) })), hasMore };
}

/** Adds a file to one of the app's knowledge bases, in place of any of the same name. */
export async function uploadKnowledge(actor: Actor, appId: string, input: KnowledgeUpload): Promise<ListedFile> {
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
  const warning = whyUnused((await loadApp(appId, await requireVersion(appId))).app, collection);
  const file = await putKnowledgeFile({ appId, collection, name, bytes: byteLength(text) }, passages, actor.id);
  return { ...file, warning };
}

export async function deleteKnowledge(actor: Actor, appId: string, fileId: string): Promise<void> {
  requireAdmin(actor, "delete from a knowledge base");
  if (await removeKnowledgeFile(appId, fileId, actor.id)) return;
  throw new SluiceError("not_found", "This app has no such knowledge file. Reload the list.");
}

function whyUnused({ agents, runtime }: App, collection: string): string | null {
  if (agents.length === 0) return "This app has no agent of its own, and outside agents are not given knowledge.";
  const entries = runtime.middleware.filter((entry) => entry.name === "rag_inject");
  if (entries.length === 0) return "This app has no `rag_inject` middleware. Add it in the editor.";
  const searched = entries.filter(({ enabled }) => enabled).map((entry) => entry.collection ?? collection);
  if (searched.length === 0) return "This app's `rag_inject` middleware is turned off. Turn it on in the editor.";
  if (searched.includes(collection)) return null;
  const names = searched.map((name) => `\`${name}\``).join(" and ");
  return `This app's \`rag_inject\` searches only ${names}. Upload to that collection, or change it in the editor.`;
}

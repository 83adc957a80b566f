import { isUtf8 } from "node:buffer";
import { existsSync } from "node:fs";
import {
  filesystem,
  filesystemDelete,
  filesystemEdit,
  filesystemMultiEdit,
  filesystemRead,
  filesystemWrite,
} from "@/lib/core/catalog/filesystem";
import { SluiceError } from "@/lib/core/errors";
import { formatBytes } from "@/lib/core/limits";
import { removeFromDisk, replaceText, withFile } from "@/lib/modules/files/disk";
import { applyEdit, describeEdit, type TextEdit, tooLarge } from "@/lib/modules/files/edit";
import { countLines, readLines } from "@/lib/modules/files/lines";
import { implementModule, implementTool } from "@/lib/modules/module";
import { hasSeen, markSeen } from "@/lib/store/chats/seen-files";
import { type AllowedArea, allowedAreaOf, type FilesystemContext } from "./allowed-area";
import { glob, list, searchText } from "./find";

/** A file this small can be edited without being read first. */
const glanceBytes = 500;

const read = implementTool(filesystem, filesystemRead, async (params, context) => {
  const scope = await allowedAreaOf(context, "read");
  const file = await scope.file(params.path);
  const bytes = await textBytes(file, scope);
  const lines = readLines(bytes.toString(), params, context.byAuthor);
  await noteSeen(file, context);
  return { data: { path: scope.nameOf(file), size: bytes.length, ...lines } };
});

const write = implementTool(filesystem, filesystemWrite, async ({ path, content, append }, context) => {
  const scope = await allowedAreaOf(context, "write");
  const file = await scope.file(path);
  const bytes = Buffer.byteLength(content);
  if (bytes > scope.maxBytes) throw tooLarge(scope.maxBytes);
  const operation = append ? "append" : existsSync(file) ? "update" : "create";

  const size = await withFile(file, "write", async (handle, oldSize) => {
    const newSize = append ? oldSize + bytes : bytes;
    if (newSize > scope.maxBytes) throw tooLarge(scope.maxBytes);
    await (append ? handle.appendFile(content) : replaceText(handle, content));
    return newSize;
  });
  if (size === bytes) await noteSeen(file, context);
  return {
    data: { path: scope.nameOf(file), size, lines: countLines(content), operation, bytes_written: bytes },
  } as const;
});

const remove = implementTool(filesystem, filesystemDelete, async ({ path }, context) => {
  const scope = await allowedAreaOf(context, "write");
  const entry = await scope.entry(path);
  await removeFromDisk(entry);
  return { data: { path: scope.nameOf(entry), deleted: true } };
});

export const implementation = implementModule(filesystem, {
  tools: [
    read,
    write,
    implementTool(filesystem, filesystemEdit, (params, context) => edit(params.path, [params], context)),
    implementTool(filesystem, filesystemMultiEdit, ({ path, edits }, context) => edit(path, edits, context)),
    glob,
    searchText,
    list,
    remove,
  ],
});

async function edit(path: string, edits: TextEdit[], context: FilesystemContext) {
  const scope = await allowedAreaOf(context, "write");
  const file = await scope.file(path);
  const bytes = await textBytes(file, scope);
  if (!isUtf8(bytes))
    throw new SluiceError("invalid", `${path} is not UTF-8, so an edit would damage it. Convert it first.`);
  if (bytes.length > glanceBytes && !context.byAuthor && !(await hasSeen(context.db, context.session.id, file))) {
    throw new SluiceError("conflict", `Read ${path} before you edit it.`);
  }

  const before = bytes.toString();
  let after = before;
  for (const change of edits) {
    after = applyEdit(after, change);
    if (Buffer.byteLength(after) > scope.maxBytes) throw tooLarge(scope.maxBytes);
  }
  await withFile(file, "write", (handle) => replaceText(handle, after));
  await noteSeen(file, context);
  return { data: { path: scope.nameOf(file), ...describeEdit(before, after) } };
}

function textBytes(file: string, { maxBytes, nameOf }: AllowedArea): Promise<Buffer> {
  return withFile(file, "read", async (handle, size) => {
    if (size > maxBytes) {
      throw new SluiceError(
        "too_large",
        `${nameOf(file)} is over the limit of ${formatBytes(maxBytes)}. Use a command.`,
      );
    }
    const bytes = await handle.readFile();
    if (bytes.includes(0))
      throw new SluiceError("invalid", `${nameOf(file)} is binary or UTF-16. Convert it to UTF-8 text.`);
    return bytes;
  });
}

/** What a hook reads, the model has not seen. */
async function noteSeen(file: string, { db, session, byAuthor }: FilesystemContext): Promise<void> {
  if (!byAuthor) await markSeen(db, session.id, file);
}

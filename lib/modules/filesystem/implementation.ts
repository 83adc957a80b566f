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
import { overwrite, removeFromDisk, withFile } from "@/lib/modules/files/disk";
import { applyEdit, describeEdit, type TextEdit, tooLarge } from "@/lib/modules/files/edit";
import { countLines, readLines } from "@/lib/modules/files/lines";
import { implementModule, implementTool } from "@/lib/modules/module";
import { hasSeen, markSeen } from "@/lib/store/chats/seen-files";
import { type AllowedArea, allowedAreaOf, type FilesystemContext } from "./allowed-area";
import { glob, list, searchText } from "./find";

/** A file this small can be edited without being read first. */
const smallFileBytes = 500;

const read = implementTool(filesystem, filesystemRead, async (params, context) => {
  const area = await allowedAreaOf(context, "read");
  const file = await area.file(params.path);
  const bytes = await textBytes(file, area);
  const lines = readLines(bytes.toString(), params, context.byAuthor);
  await noteSeen(file, context);
  return { data: { path: area.nameOf(file), size: bytes.length, ...lines } };
});

const write = implementTool(filesystem, filesystemWrite, async ({ path, content, append }, context) => {
  const area = await allowedAreaOf(context, "write");
  const file = await area.file(path);
  const bytes = Buffer.byteLength(content);
  if (bytes > area.maxBytes) throw tooLarge(area.maxBytes);
  const operation = append ? "append" : existsSync(file) ? "update" : "create";

  const size = await withFile(file, "write", async (handle, oldSize) => {
    const newSize = append ? oldSize + bytes : bytes;
    if (newSize > area.maxBytes) throw tooLarge(area.maxBytes);
    await (append ? handle.appendFile(content) : overwrite(handle, content));
    return newSize;
  });
  if (size === bytes) await noteSeen(file, context);
  return {
    data: { path: area.nameOf(file), size, lines: countLines(content), operation, bytes_written: bytes },
  } as const;
});

const remove = implementTool(filesystem, filesystemDelete, async ({ path }, context) => {
  const area = await allowedAreaOf(context, "write");
  const entry = await area.entry(path);
  await removeFromDisk(entry);
  return { data: { path: area.nameOf(entry), deleted: true } };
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
  const area = await allowedAreaOf(context, "write");
  const file = await area.file(path);
  const bytes = await textBytes(file, area);
  if (!isUtf8(bytes))
    throw new SluiceError("invalid", `${path} is not UTF-8, so an edit would damage it. Convert it first.`);
  if (bytes.length > smallFileBytes && !context.byAuthor && !(await hasSeen(context.db, context.session.id, file))) {
    throw new SluiceError("conflict", `Read ${path} before you edit it.`);
  }

  const before = bytes.toString();
  let after = before;
  for (const change of edits) {
    after = applyEdit(after, change);
    if (Buffer.byteLength(after) > area.maxBytes) throw tooLarge(area.maxBytes);
  }
  await withFile(file, "write", (handle) => overwrite(handle, after));
  await noteSeen(file, context);
  return { data: { path: area.nameOf(file), ...describeEdit(before, after) } };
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

/** Records that the model has seen a file. A hook's read doesn't count, since the model isn't shown it. */
async function noteSeen(file: string, { db, session, byAuthor }: FilesystemContext): Promise<void> {
  if (!byAuthor) await markSeen(db, session.id, file);
}

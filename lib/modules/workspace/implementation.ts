import { posix } from "node:path";
import {
  workspace,
  workspaceDelete,
  workspaceEdit,
  workspaceGlob,
  workspaceGrep,
  workspaceRead,
  workspaceWrite,
} from "@/lib/core/catalog/workspace";
import { SluiceError } from "@/lib/core/errors";
import { limits } from "@/lib/core/limits";
import { isLongerThan, storable } from "@/lib/core/text";
import { applyEdit, describeEdit, tooLarge } from "@/lib/modules/files/edit";
import { globMatcher, newestFirst, wantsType } from "@/lib/modules/files/glob";
import { grep } from "@/lib/modules/files/grep";
import { countLines, readLines } from "@/lib/modules/files/lines";
import { lintText } from "@/lib/modules/files/lint";
import { implementModule, implementTool } from "@/lib/modules/module";
import {
  appendToFile,
  deleteFile,
  type FileKey,
  listWorkspace,
  lockFile,
  readFileText,
  replaceFile,
} from "@/lib/store/chats/workspace-files";
import { allowedFolderOf, fileKey, isUnder, type WorkspaceContext, workspacePath } from "./paths";
import { syncAppend, syncDelete, syncText } from "./sync";

const write = implementTool(workspace, workspaceWrite, async ({ path, content, append }, context) => {
  const key = fileKey(path, context);
  const text = storableText(content);
  const bytes = Buffer.byteLength(text);
  const written = { path: key.path, lines: countLines(text), bytes_written: bytes };
  if (!append) {
    const { isNew } = await replaceFile(context.db, key, text);
    await syncText(key, text, context);
    return {
      data: { ...written, size: bytes, operation: isNew ? "create" : "update", ...lint(key, text, context) },
    } as const;
  }
  const size = await appendToFile(context.db, key, text);
  if (size === undefined) throw tooLarge(limits.workspaceFileBytes);
  await syncAppend(key, text, size, context);
  return { data: { ...written, size, operation: "append" as const } };
});

const edit = implementTool(workspace, workspaceEdit, async (params, context) => {
  const key = fileKey(params.path, context);
  await lockFile(context.db, key);
  const before = await textOf(key, context);
  const after = storableText(applyEdit(before, params));
  await replaceFile(context.db, key, after);
  await syncText(key, after, context);
  return { data: { path: key.path, ...describeEdit(before, after), ...lint(key, after, context) } };
});

const read = implementTool(workspace, workspaceRead, async (params, context) => {
  const key = fileKey(params.path, context);
  const text = await textOf(key, context);
  return { data: { path: key.path, size: Buffer.byteLength(text), ...readLines(text, params, context.byAuthor) } };
});

const remove = implementTool(workspace, workspaceDelete, async ({ path }, context) => {
  const key = fileKey(path, context);
  if (!(await deleteFile(context.db, key))) throw missing(key);
  await syncDelete(key, context);
  return { data: { path: key.path, deleted: true } };
});

const glob = implementTool(workspace, workspaceGlob, async ({ pattern, path, type, max_results }, context) => {
  const fits = globMatcher(pattern);
  const found = new Map<string, { path: string; updatedAt: Date }>();
  for (const file of await filesUnder(path, context)) {
    let entry = file.path;
    for (let name = file.name; name !== "."; name = posix.dirname(name), entry = posix.dirname(entry)) {
      if (!wantsType(type, entry === file.path ? "file" : "dir") || !fits(name)) continue;
      if (file.updatedAt > (found.get(entry)?.updatedAt ?? 0)) found.set(entry, { ...file, path: entry });
    }
  }
  return { data: newestFirst([...found.values()], max_results) };
});

const search = implementTool(workspace, workspaceGrep, async (params, context) => {
  const files = (await filesUnder(params.path, context)).map((file) => ({
    ...file,
    read: () => readFileText(context.db, { sessionId: context.session.id, path: file.path }),
  }));
  return { data: await grep(files, params, context.signal) };
});

export const implementation = implementModule(workspace, {
  tools: [write, edit, read, remove, glob, search],
  instructions({ config }) {
    const reach = config.agent_root && `Workspace paths must start with ${workspacePath(config.agent_root, null)}/.`;
    return [config.instructions, reach].filter(Boolean).join("\n\n") || undefined;
  },
});

async function filesUnder(name: string, context: WorkspaceContext) {
  const folder = workspacePath(name, context.session.workdir);
  const reach = allowedFolderOf(context);
  return (await listWorkspace(context.db, context.session.id))
    .filter(({ path }) => isUnder(folder, path) && isUnder(reach, path))
    .map((file) => ({ ...file, name: file.path.slice(folder ? folder.length + 1 : 0) || posix.basename(file.path) }));
}

async function textOf(key: FileKey, context: WorkspaceContext): Promise<string> {
  const text = await readFileText(context.db, key);
  if (text === undefined) throw missing(key);
  return text;
}

function storableText(content: string): string {
  const text = storable(content);
  if (isLongerThan(text, limits.workspaceFileBytes)) throw tooLarge(limits.workspaceFileBytes);
  return text;
}

function lint(key: FileKey, text: string, { config }: WorkspaceContext) {
  return config.lint ? { lint: lintText(key.path, text) ?? [] } : {};
}

function missing({ path }: FileKey): SluiceError {
  return new SluiceError("not_found", `The workspace has no file ${path}. Check the path, or write the file first.`);
}

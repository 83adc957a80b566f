import { posix } from "node:path";
import type { workspace } from "@/lib/core/catalog/workspace";
import { SluiceError } from "@/lib/core/errors";
import { excerpt } from "@/lib/core/text";
import { checkPathName } from "@/lib/modules/files/confine";
import type { ToolContext } from "@/lib/modules/module";

export type WorkspaceContext = ToolContext<typeof workspace>;

/** One spelling for each path: relative, with no `.` or `..`. The top of the workspace is the empty path. */
export function workspacePath(name: string, workdir: string | null): string {
  checkPathName(name);
  const relative = workdir && isUnder(workdir, name) ? name.slice(workdir.length) : name;
  const path = posix.normalize(`./${relative}`).replace(/\/$/, "");
  if (isUnder("..", path)) {
    throw new SluiceError("forbidden", `${excerpt(name)} leads outside the workspace. Use a path inside it.`);
  }
  return path === "." ? "" : path;
}

export function isUnder(folder: string, path: string): boolean {
  return folder === "" || path === folder || path.startsWith(`${folder}/`);
}

/** The folder that the caller is limited to: `agent_root` for a model, and the whole workspace for a hook. */
export function allowedFolderOf({ config, byAuthor }: WorkspaceContext): string {
  return byAuthor ? "" : workspacePath(config.agent_root ?? "", null);
}

export function fileKey(name: string, context: WorkspaceContext) {
  const path = workspacePath(name, context.session.workdir);
  if (path === "" || name.endsWith("/")) throw new SluiceError("invalid", `${excerpt(name)} is a folder. Name a file.`);
  const reach = allowedFolderOf(context);
  if (!isUnder(reach, path)) throw new SluiceError("forbidden", `Only files under ${reach}/ can be reached. Use one.`);
  return { sessionId: context.session.id, path };
}

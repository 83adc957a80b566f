import path from "node:path";
import type { filesystem } from "@/lib/core/catalog/filesystem";
import { SluiceError } from "@/lib/core/errors";
import { limits } from "@/lib/core/limits";
import { isWithin } from "@/lib/core/meaning/paths";
import { excerpt } from "@/lib/core/text";
import { realPathOf } from "@/lib/host/real-path";
import { confine, confineEntry } from "@/lib/modules/files/confine";
import { nameMatcher } from "@/lib/modules/files/glob";
import type { ToolContext } from "@/lib/modules/module";
import { folderPath, requireWorkdir } from "@/lib/modules/workdir";

export type FilesystemContext = ToolContext<typeof filesystem>;

/** The part of the disk that an app's `filesystem` can reach. */
export interface AllowedArea {
  root: string;
  maxBytes: number;
  /** Turns a real path into the relative name that the caller uses. */
  nameOf(file: string): string;
  allows(file: string): boolean;
  /** The real path of a file, if the app allows it. */
  file(name: string): Promise<string>;
  /** Like `file`, but a symbolic link at the end of the path is not followed. */
  entry(name: string): Promise<string>;
}

export async function allowedAreaOf(
  { config, constraints, session }: FilesystemContext,
  purpose: "read" | "write",
): Promise<AllowedArea> {
  const workdir = requireWorkdir(session);
  if (purpose === "write" && constraints.readonly) {
    throw new SluiceError("forbidden", "This app's files are read-only. Tell the user what you would change.");
  }
  const root = await confine(workdir, config.workspace);
  const isDenied = await listMatcher(root, constraints.denied_paths);
  const isAllowed = constraints.allowed_paths ? await listMatcher(root, constraints.allowed_paths) : () => true;

  function checked(name: string, file: string): string {
    // The name is checked as well as the real path, so that a denied path stays denied when it is a link.
    if (isAllowed(file) && !isDenied(file) && !isDenied(path.resolve(root, name))) return file;
    throw new SluiceError(
      "forbidden",
      `This app's allowed_paths or denied_paths rule out ${excerpt(name)}. Use another.`,
    );
  }

  return {
    root,
    maxBytes: Math.min(config.max_file_bytes, constraints.max_file_size ?? Infinity, limits.workspaceFileBytes),
    nameOf: (file) => path.relative(root, file) || ".",
    allows: (file) => isAllowed(file) && !isDenied(file),
    file: async (name) => checked(name, await confine(root, name)),
    entry: async (name) => checked(name, await confineEntry(root, name)),
  };
}

/** An entry covers what it names and all that lies under that. */
async function listMatcher(root: string, entries: string[]): Promise<(file: string) => boolean> {
  const folders = await Promise.all(entries.map((entry) => realPathOf(folderPath(entry, root))));
  const globs = entries
    .filter((entry) => /[*?[{]/.test(entry))
    .map((entry) =>
      nameMatcher(`${entry.includes("/") ? path.relative(root, folderPath(entry, root)) : `**/${entry}`}{,/**}`),
    );
  return (file) =>
    folders.some((folder) => isWithin(folder, file)) || globs.some((fits) => fits(path.relative(root, file)));
}

import { isAbsolute, join, normalize } from "pathe";
import { memoizeByObject } from "@/lib/core/memoize-by-object";
import type { MachineFacts, Word } from "./meaning";

/** Stands for the project's folder when a call comes with no working directory. */
export const unknownProject = "/(project)";

const fileExtensions = new Set(
  `json jsonl lock lockb yml yaml toml xml ini cfg conf txt md mdx log csv js jsx cjs mjs ts tsx cts mts vue svelte py rs go
  rb php java kt swift c h cpp hpp cs sh sql db sqlite sqlite3 html css scss map snap bak orig patch diff zip gz tgz tar
  jar png jpg jpeg gif ico svg pdf`.split(/\s+/),
);
const settingsFile = /^\.[a-z]+(rc|ignore)$/;
const usualHome = /^(\/home\/[^/]+|\/root|([A-Z]:)?\/Users\/[^/]+)(?=\/|$)/;

/** Normalizes each folder's path, and fills in those that follow from the others. */
export const normalizeFacts = memoizeByObject((facts: MachineFacts): MachineFacts => {
  const clean = (folder?: string) => (folder && isAbsolute(folder) ? withoutLastSlash(normalize(folder)) : undefined);
  const project = clean(facts.project) ?? clean(facts.cwd);
  const home = clean(facts.home) ?? usualHome.exec(project ?? "")?.[0];
  return { ...facts, project, home, cwd: clean(facts.cwd) ?? project };
});

/** Where a word leads from `cwd`. See `PathUse.path` for the forms that the answer takes. */
export function resolvePath(cwd: string, { text, unknown }: Word): string {
  const startsUnknown = unknown !== undefined && !isResolved(text);
  const path = startsUnknown || isAbsolute(text) ? text : `${cwd}/${text}`;
  if (isResolved(path)) return withoutLastSlash(normalize(path));
  // `$DIR/..` must not cancel out.
  const [start = "", ...rest] = path.split("/");
  const below = withoutLastSlash(join(".", rest.join("/")));
  return below === "." ? start : `${start}/${below}`;
}

/** Whether the path is absolute, and so doesn't start with an unknown variable or an unknown home folder. */
export function isResolved(path: string): boolean {
  return !path.startsWith("$") && !path.startsWith("~");
}

/** Whether `path` is `folder` or lies in it. */
export function isWithin(folder: string, path: string): boolean {
  return path === folder || path.startsWith(folder.endsWith("/") ? folder : `${folder}/`);
}

/** Whether the name ends as files usually do, so that it is surely no folder and no branch. */
export function hasFileExtension(path: string): boolean {
  const name = path.slice(path.lastIndexOf("/") + 1);
  const dot = name.lastIndexOf(".");
  return dot > 0 ? fileExtensions.has(name.slice(dot + 1)) : settingsFile.test(name);
}

export function baseName(path: string): string {
  const trimmed = withoutLastSlash(path);
  return trimmed.slice(trimmed.lastIndexOf("/") + 1);
}

/** Replaces a leading `~` with the home folder, or marks the word as unknown when that fact is missing. */
export function withHome(word: Word, home: string | undefined): Word {
  const [tilde] = /^~[\w.-]*(?=\/|$)/.exec(word.text) ?? [];
  if (!tilde) return word;
  if (tilde === "~" && home) return { ...word, text: home + word.text.slice(1) };
  return { ...word, unknown: `where \`${tilde}\` is` };
}

function withoutLastSlash(path: string): string {
  return path.length > 1 && path.endsWith("/") ? path.slice(0, -1) : path;
}

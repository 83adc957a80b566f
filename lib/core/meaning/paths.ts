import { isAbsolute, join, normalize } from "pathe";
import type { MachineFacts, Word } from "./meaning";

/** Stands for the project's folder when a call comes with no working directory. */
export const unknownProject = "/(project)";

const fileExtension =
  /[^/]\.(json|lockb?|ya?ml|toml|txt|md|log|csv|[cm]?[jt]sx?|py|rs|go|rb|sh|sql|html|css|map|zip|t?gz|tar|png|jpg|svg|pdf)$/;
const usualHome = /^(\/home\/[^/]+|\/root|([A-Z]:)?\/Users\/[^/]+)(?=\/|$)/;

/** Returns each folder one spelling, and fills in those that follow from the others. */
export function tidyFacts(facts: MachineFacts): MachineFacts {
  const tidy = (folder?: string) => (folder && isAbsolute(folder) ? withoutLastSlash(normalize(folder)) : undefined);
  const project = tidy(facts.project) ?? tidy(facts.cwd);
  const home = tidy(facts.home) ?? usualHome.exec(project ?? "")?.[0];
  return { ...facts, project, home, cwd: tidy(facts.cwd) ?? project };
}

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

export function isResolved(path: string): boolean {
  return !path.startsWith("$") && !path.startsWith("~");
}

/** Whether `path` is `folder` or lies in it. */
export function isWithin(folder: string, path: string): boolean {
  return path === folder || path.startsWith(folder.endsWith("/") ? folder : `${folder}/`);
}

/** Whether the name ends as files usually do, so that it is surely no folder and no branch. */
export function hasFileExtension(path: string): boolean {
  return fileExtension.test(path.slice(-10));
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

import { compileGlob } from "@/lib/core/patterns/glob";
import { checkPathName } from "./confine";

export function globMatcher(glob: string): (path: string) => boolean {
  checkPathName(glob);
  return compileGlob(glob);
}

/** As in `.gitignore`, a glob with no slash matches a name in any folder. */
export function nameMatcher(glob: string): (path: string) => boolean {
  return globMatcher(glob.includes("/") ? glob : `**/${glob}`);
}

export function newestFirst(found: { path: string; updatedAt: Date }[], most: number) {
  const sorted = found.toSorted((a, b) => b.updatedAt.getTime() - a.updatedAt.getTime() || (a.path < b.path ? -1 : 1));
  const paths = sorted.slice(0, most).map(({ path }) => path);
  return { paths, count: paths.length, truncated: found.length > most };
}

export function wantsType(wanted: "file" | "dir" | "directory" | "any", type: string): boolean {
  return wanted === "any" || (wanted === "file") === (type !== "dir");
}

import { SluiceError } from "@/lib/core/errors";
import { compilePattern } from "@/lib/core/patterns/pattern";
import { excerpt } from "@/lib/core/text";
import { checkPathName } from "./confine";

const token = /\\.|\*\*\/|\*+|\[[!^]?[^\]]+\]|./gsu;

/** A glob as an RE2 pattern. Glob libraries make backtracking ones, which `*a*a*a*a*a*a*b` can stall. */
export function globMatcher(glob: string): (path: string) => boolean {
  checkPathName(glob);
  let openBraces = 0;
  const source = glob.replace(/^\.\//, "").replace(token, (piece) => {
    if (piece === "**/") return "(?:.*/)?";
    if (piece.startsWith("*")) return piece === "*" ? "[^/]*" : ".*";
    if (piece === "?") return "[^/]";
    if (piece.length > 2 && piece.startsWith("[")) return piece.replace(/^\[!/, "[^");
    if (piece === "," && openBraces > 0) return "|";
    if (piece === "{" || (piece === "}" && openBraces > 0)) {
      openBraces += piece === "{" ? 1 : -1;
      return piece === "{" ? "(?:" : ")";
    }
    return piece.replace(/^\\(?=.)/, "").replace(/[\\^$.*+?()[\]{}|]/, "\\$&");
  });
  try {
    const pattern = compilePattern(`(?s)^(?:${source})$`);
    return (path) => pattern.test(path);
  } catch {
    throw new SluiceError("invalid", `\`${excerpt(glob)}\` is not a valid glob. Check its braces and brackets.`);
  }
}

/** As in `.gitignore`, a glob with no slash fits a name in any folder. */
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

import { SluiceError } from "@/lib/core/errors";
import { excerpt } from "@/lib/core/text";
import { compilePattern } from "./pattern";

const token = /\\.|\*\*\/|\*+|\[[!^]?[^\]]+\]|./gsu;

/** A glob as an RE2 pattern. Glob libraries make backtracking ones, which `*a*a*a*a*a*a*b` can stall. */
export function compileGlob(glob: string): (path: string) => boolean {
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

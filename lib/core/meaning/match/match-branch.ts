import type { Meaning } from "@/lib/core/meaning/meaning";
import { fitsWildcard } from "@/lib/core/patterns/wildcard";
import { type Match, noMatch, unreadable } from "./match";

/** Whether the branch that the call pushes to, or else the one that is checked out, fits one of the patterns. */
export function matchBranch(
  { branches, isComplete }: Pick<Meaning, "branches" | "isComplete">,
  patterns: string[],
): Match {
  const names = branches.flatMap((branch) => ("name" in branch ? [branch.name] : []));
  // A push may itself name many branches, as `--all` and `release/*` do.
  const found = names.find((name) =>
    patterns.some((pattern) => fitsWildcard(pattern, name) || fitsWildcard(name, pattern)),
  );
  if (found !== undefined)
    return { holds: true, found: found === "*" ? "acts on every branch" : `acts on \`${found}\`` };
  if (!isComplete) return unreadable;
  const unknown = branches.find((branch) => "missingFact" in branch);
  return unknown ? { holds: false, missingFact: unknown.missingFact } : noMatch;
}

/** A warning, if a branch pattern won't match what its author probably intends. */
export function problemWithBranchPattern(text: string): string | undefined {
  if (text.startsWith("!")) return "A leading `!` is read as part of the name. Put the condition inside a `not`.";
  if (/[\s^~:?[\\|,{(]|\$$|(?<!\d)\.[*+]/.test(text)) {
    return "It is read as one branch's name, in which only `*` is special. List the branches one by one.";
  }
  const [prefix] = /^(refs\/heads|origin)\//.exec(text) ?? [];
  return prefix && `A branch is named without \`${prefix}\`. Write \`${text.slice(prefix.length)}\`.`;
}

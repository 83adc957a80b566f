import type { Meaning, SqlStatement } from "@/lib/core/meaning/meaning";
import { compilePattern } from "@/lib/core/patterns/pattern";
import { excerpt } from "@/lib/core/text";
import { type Match, noMatch, unreadable } from "./match";

/** Whether the call sends a statement in which `pattern` is found and `except` is not, in any letter case. */
export function matchSql(
  { sql, isComplete }: Meaning,
  { pattern, except }: { pattern: string; except?: string },
): Match {
  const found = sql.find((statement) => isFound(pattern, statement) && !(except && isFound(except, statement)));
  if (found) return { holds: true, found: `sends the SQL \`${excerpt(found.text)}\`` };
  return isComplete ? noMatch : unreadable;
}

/** A quoted value is data, so only a pattern that has a quote of its own looks inside one. */
function isFound(pattern: string, { text, code }: SqlStatement): boolean {
  return compilePattern(pattern, { ignoreCase: true }).test(pattern.includes("'") ? text : code);
}

import { distance } from "fastest-levenshtein";
import { excerpt } from "@/lib/core/text";

function normalized(word: string): string {
  return word.toLowerCase().replace(/[-_ ]/g, "");
}

/** Two letters that changed places count as one typo. */
function editDistance(typed: string, word: string): number {
  const edits = distance(typed, word);
  return edits === 2 && [...typed].sort().join("") === [...word].sort().join("") ? 1 : edits;
}

/** The valid word that was most likely meant, if any is close enough to be worth naming. */
export function nearest(typed: string, words: readonly string[], maxDistance = 4): string | undefined {
  // A file can define any number of names, and searching them all for each mistake would take quadratic time.
  if (words.length > 200) return undefined;
  const wanted = normalized(typed);
  let best: string | undefined;
  let fewest = Math.min(Math.max(1, Math.floor(wanted.length / 3)), maxDistance) + 1;
  for (const word of words) {
    const candidate = normalized(word);
    if (Math.abs(candidate.length - wanted.length) >= fewest) continue;
    const count = editDistance(wanted, candidate);
    if (count < fewest) [best, fewest] = [word, count];
  }
  return best;
}

/** A word in backticks for a message, shortened if it is long. */
export function quoted(word: unknown): string {
  return `\`${excerpt(String(word), 80)}\``;
}

/** Such as "`a`, `b` or `c`". */
export function oneOf(words: readonly unknown[]): string {
  const all = words.map(quoted);
  return all.length > 1 ? `${all.slice(0, -1).join(", ")} or ${all.at(-1)}` : all.join("");
}

/** The hint that follows an "unknown word" message: the closest valid word, or else the list of valid words. */
export function advice(typed: string, words: readonly string[], otherSpellings: readonly string[] = []): string {
  const meant = nearest(typed, words) ?? nearest(typed, otherSpellings);
  if (meant) return `Did you mean ${quoted(meant)}?`;
  if (words.length === 0) return "Remove it.";
  return `Use ${oneOf(words.slice(0, 24))}${words.length > 24 ? ", among others" : ""}.`;
}

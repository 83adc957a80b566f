import { LRUCache } from "lru-cache";
import { RE2JS } from "re2js";
import { invalid, messageOf } from "@/lib/core/errors";
import { includesText, longTextLength, onceForText } from "@/lib/core/long-text";
import { requiredWordsOf } from "./required-words";

export interface Pattern {
  /** Whether it is found anywhere in the text. */
  test(text: string): boolean;
  /** Where it matches, without the empty matches. */
  findAll(text: string): { start: number; end: number }[];
  /** The replacement is plain text. */
  replaceAll(text: string, replacement: string): string;
}

const compiled = new LRUCache<string, Pattern>({ max: 2000 });

/** Patterns come from app files and models, so they run on RE2, whose time is linear in the text. */
export function compilePattern(source: string, { ignoreCase = false } = {}): Pattern {
  const key = `${ignoreCase}:${source}`;
  const pattern = compiled.get(key) ?? compile(source, ignoreCase);
  compiled.set(key, pattern);
  return pattern;
}

function compile(source: string, ignoreCase: boolean): Pattern {
  try {
    const expression = RE2JS.compile(source, ignoreCase ? RE2JS.CASE_INSENSITIVE : 0);
    const mayMatch = requiredWordsOf(source);
    const test = (text: string) =>
      text.length < longTextLength
        ? expression.test(text)
        : onceForText(
            text,
            `matches ${ignoreCase}:${source}`,
            () => mayMatch(wordTestOf(text)) && expression.test(text),
          );
    return {
      test,
      findAll(text) {
        const spans = [];
        const matcher = test(text) ? expression.matcher(text) : undefined;
        while (matcher?.find()) spans.push({ start: matcher.start(), end: matcher.end() });
        return spans.filter(({ start, end }) => end > start);
      },
      replaceAll: (text, replacement) =>
        test(text) ? expression.matcher(text).replaceAll((found: string) => found && replacement) : text,
    };
  } catch (error) {
    throw invalid(
      `This is not a valid pattern (${messageOf(error)}). Patterns use RE2 syntax, which has no look-around or back-references.`,
    );
  }
}

/** Returns a test for whether the text contains a lower-case word. It folds case as RE2 does, so `ſ` matches `s`. */
function wordTestOf(text: string): (word: string) => boolean {
  const folded = onceForText(text, "case folded", () => text.toLowerCase().replaceAll("ſ", "s"));
  return (word) => includesText(folded, word);
}

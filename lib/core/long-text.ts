import { LRUCache } from "lru-cache";

/** Below this, reading a text again costs less than remembering the answer. */
export const longTextLength = 4096;

const mostCharacters = 8 * 1024 * 1024;

const questionsBeforeIndex = 16;
const indexBits = 18;

const answersByText = new LRUCache<string, Map<string, unknown>>({
  max: 64,
  maxSize: mostCharacters,
  sizeCalculation: (_, text) => Math.min(text.length, mostCharacters),
});

/**
 * Calls `answer()`, and caches the result if the text is long, since every hook on an event may run the same test on
 * one argument or result. `question` is the cache key, and must cover every input other than the text.
 */
export function onceForText<Answer>(text: string, question: string, answer: () => Answer): Answer {
  if (text.length < longTextLength) return answer();
  const answers = answersByText.get(text) ?? new Map<string, unknown>();
  if (answers.size === 0) answersByText.set(text, answers);
  if (!answers.has(question)) answers.set(question, answer());
  return answers.get(question) as Answer;
}

/** `text.includes(part)`, with the answer cached if the text is long. */
export function includesText(text: string, part: string): boolean {
  if (text.length < longTextLength || part.length >= longTextLength) return text.includes(part);
  const isAskedOften = (answersByText.peek(text)?.size ?? 0) > questionsBeforeIndex;
  return onceForText(text, `includes ${part}`, () => (!isAskedOften || mayInclude(text, part)) && text.includes(part));
}

/** Whether every run of four characters in `part` is in the text, by an index that takes one pass to make. */
function mayInclude(text: string, part: string): boolean {
  const index = onceForText(text, "index", () => {
    const seen = new Uint8Array(2 ** indexBits);
    for (let at = 0; at + 4 <= text.length; at++) seen[hashOfFour(text, at)] = 1;
    return seen;
  });
  for (let at = 0; at + 4 <= part.length; at++) if (!index[hashOfFour(part, at)]) return false;
  return true;
}

function hashOfFour(text: string, at: number): number {
  let hash = 0;
  for (let next = at; next < at + 4; next++) hash = Math.imul(hash + text.charCodeAt(next), 0x9e3779b1);
  return hash >>> (32 - indexBits);
}

/** `text.toLowerCase()`, cached if the text is long. */
export function lowerCased(text: string): string {
  return onceForText(text, "lower case", () => text.toLowerCase());
}

const escaped = String.raw`\\(?:[pPx]\{[^}]*\}|x..|[pP].|\d+|.)`;
const characterClass = String.raw`\[\^?\]?(?:\[:\^?\w+:\]|\\.|[^\]])*\]`;
const repeat = String.raw`[*+?]|\{\d+(?:,\d*)?\}`;
const flags = String.raw`\(\?[a-zA-Z-]*\)`;
const groupStart = String.raw`\((?:\?P?<\w+>|\?[a-zA-Z-]*:)?`;
const token = new RegExp(`${escaped}|${characterClass}|(${repeat})|(${flags})|(${groupStart})|.`, "gs");

/** Whether a text could match a pattern, told only from whether it has the pattern's words. */
type Filter = (hasWord: (word: string) => boolean) => boolean;

/**
 * A quick test that rules out most texts which a valid RE2 pattern doesn't match, and never one that it does. The words
 * are in lower case. RE2 has such a test of its own, but not for a pattern that ignores case.
 */
export function requiredWordsOf(pattern: string): Filter {
  return pattern.includes("\\Q") ? () => true : groupFilter(pattern.matchAll(token));
}

/** Reads up to the end of the group. Each alternative is a list of words and groups, all of which a match holds. */
function groupFilter(tokens: Iterator<RegExpMatchArray>): Filter {
  let parts: (string | Filter)[] = [];
  const alternatives = [parts];
  for (let next = tokens.next(); !next.done && next.value[0] !== ")"; next = tokens.next()) {
    const [text, isRepeat, isFlags, isGroup] = next.value;
    const last = parts.at(-1);
    if (isFlags) continue;
    if (text === "|") {
      parts = [];
      alternatives.push(parts);
    } else if (isGroup) parts.push(groupFilter(tokens));
    // What is repeated may be left out, so it is not required.
    else if (isRepeat) parts.splice(-1, 1, typeof last === "string" ? last.slice(0, -1) : "", "");
    else if (!/^[\w /=-]$/.test(text)) parts.push("");
    else if (typeof last === "string") parts.splice(-1, 1, last + text.toLowerCase());
    else parts.push(text.toLowerCase());
  }
  return (hasWord) =>
    alternatives.some((all) => all.every((part) => (typeof part === "string" ? hasWord(part) : part(hasWord))));
}

import { type SecretFormat, secretFormats } from "./secret-formats";

/** A secret is the text from `start` to `end`. The prefix that identifies it, such as `PASSWORD=`, begins at `from`. */
export interface SecretSpan {
  from: number;
  start: number;
  end: number;
}

/** The text that replaces a secret. */
export const redactedMark = "[REDACTED]";

/** In a call's arguments a mark has a tag, by which the secret is put back when the tool runs. */
export const taggedMark = (tag: string) => `[REDACTED:${tag}]`;
export const taggedMarks = /\[REDACTED:[0-9a-f]{8}\]/g;
const anyMark = /\[REDACTED(?::[0-9a-f]{8})?\]/g;

/** Finds every match of these secret formats. The spans are unsorted, and may overlap. */
export function matchFormats(text: string, formats: SecretFormat[] = secretFormats): SecretSpan[] {
  const spans: SecretSpan[] = [];
  for (const { pattern, isSecret } of formats) {
    pattern.lastIndex = 0;
    for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
      const [start, end] = match.indices?.slice(1).find(Boolean) ?? [match.index, pattern.lastIndex];
      if (!isSecret || isSecret(text.slice(start, end), match)) spans.push({ from: match.index, start, end });
      // A quoted value that is no secret may hold one.
      else if (end < pattern.lastIndex) pattern.lastIndex = start;
    }
  }
  return spans;
}

/** Sorts spans and joins those that overlap. One that overlaps a mark is dropped, so redacting twice changes nothing. */
export function distinctSpans(text: string, spans: SecretSpan[]): SecretSpan[] {
  if (spans.length === 0) return spans;
  const marks = text.matchAll(anyMark);
  let mark = marks.next().value;
  const distinct: SecretSpan[] = [];
  for (const span of spans.sort((a, b) => a.start - b.start)) {
    while (mark && mark.index + mark[0].length <= span.start) mark = marks.next().value;
    if (mark && mark.index < span.end) continue;
    const last = distinct.at(-1);
    if (!last || last.end <= span.start) distinct.push({ ...span });
    else Object.assign(last, { from: Math.min(last.from, span.from), end: Math.max(last.end, span.end) });
  }
  return distinct;
}

/** Replaces each span with its mark. The spans must be sorted and must not overlap, as `distinctSpans` returns them. */
export function replaceSpans(text: string, spans: SecretSpan[], markFor: (secret: string) => string): string {
  let replaced = "";
  let position = 0;
  for (const { start, end } of spans) {
    replaced += text.slice(position, start) + markFor(text.slice(start, end));
    position = end;
  }
  return replaced + text.slice(position);
}

/** Redacts the secrets that have a built-in format, whatever an app's settings. */
export function redactSecrets(text: string): string {
  return replaceSpans(text, distinctSpans(text, matchFormats(text)), () => redactedMark);
}

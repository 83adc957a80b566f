/** One choice in `{{a.b ?? 'text'}}`. */
export type Term = { type: "path"; path: string[] } | { type: "literal"; text: string };

export interface Placeholder {
  /** As written, braces included. */
  source: string;
  terms: Term[];
}

export type TemplatePart = string | Placeholder;

const term = String.raw`'[^'\n]{0,500}'|"[^"\n]{0,500}"|[\p{L}_][\p{L}\p{M}\p{N}_$@:/.\-\[\]]{0,500}`;
const terms = new RegExp(term, "gu");
const placeholders = new RegExp(
  String.raw`\{\{ {0,20}((?:${term})(?: {0,20}\?\? {0,20}(?:${term})){0,10}) {0,20}\}\}`,
  "gu",
);

/** Splits text at its placeholders. Braces around anything else, such as JSON, are plain text. */
export function parseTemplate(text: string): TemplatePart[] {
  // Compiling the pattern takes milliseconds, which a process that answers one event would notice.
  if (!text.includes("{{")) return text ? [text] : [];
  const parts: TemplatePart[] = [];
  let end = 0;
  for (const { 0: source, 1: inside = "", index } of text.matchAll(placeholders)) {
    if (index > end) parts.push(text.slice(end, index));
    parts.push({ source, terms: [...inside.matchAll(terms)].map(([written]) => parseTerm(written)) });
    end = index + source.length;
  }
  if (end < text.length) parts.push(text.slice(end));
  return parts;
}

export function placeholdersIn(text: string): Placeholder[] {
  return parseTemplate(text).filter((part) => typeof part !== "string");
}

/** `hits.0.title` and `hits[0].title` are the same path. */
export function parsePath(text: string): string[] {
  return text.split(/[.[\]]/).filter(Boolean);
}

function parseTerm(written: string): Term {
  return /^['"]/.test(written)
    ? { type: "literal", text: written.slice(1, -1) }
    : { type: "path", path: parsePath(written) };
}

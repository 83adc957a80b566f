const builtInKeywords = ["password", "passwd", "api[_ -]?key", "secret", "token"];
const keywordEnd = String.raw`(?:(?:[_-]access)?[_-]key)?["'*\x60]{0,3}`;
const sign = String.raw`[ \t]{0,20}(?::=|=>|[:=])`;
const value = String.raw`"[^"\n]*(?:(?<=\\)"[^"\n]*)*"?|'[^'\n]*'?|(?:bearer )?\S+`;

/** Each is known by its first characters and stays on one line, so that it can be found in a stream. */
const shapes = [
  String.raw`(\bbearer )[\w.~+/=-]{6,}`,
  String.raw`\b(?:sk-|[sr]k_(?:live|test)_|xox[a-z]-|gh[pousr]_|github_pat_|glpat-)[\w-]{6,}`,
  String.raw`\b(?:AKIA|ASIA)[0-9A-Z]{16,}`,
  String.raw`\beyJ[\w-]{12,}[\w.-]*`,
];
const privateKey = /-----BEGIN [A-Z ]{0,20}PRIVATE KEY-----.*?(?:-----END [A-Z ]{0,20}PRIVATE KEY-----|$)/gs;

/** What announces that a secret comes next: a built-in keyword or one of `keywords`, then `:`, `=` or maybe "is". */
interface Announcements {
  keywords: string[];
  inProse: boolean;
}

/** Finds keys of well-known shapes, and values that are announced. The group that matched is a lead-in, to be kept. */
export function secretPattern(announcements?: Announcements): RegExp {
  return new RegExp((announcements ? [announced(announcements), ...shapes] : shapes).join("|"), "gi");
}

function announced({ keywords, inProse }: Announcements): string {
  const words = [...builtInKeywords, ...keywords.map((word) => word.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"))];
  const link = inProse ? `${sign}| is:?(?= )` : sign;
  return String.raw`((?:${words.join("|")})${keywordEnd}(?:${link})\*{0,2}[ \t]{0,20})(?:${value})`;
}

/** This filter is on unless an app turns it off, so it must leave "the token is expired" alone. */
const anySecret = secretPattern({ keywords: [], inProse: false });

/** Takes out what looks like a key, a token or a password. */
export function redactSecrets(text: string): string {
  return text.replace(privateKey, "[REDACTED]").replace(anySecret, "$1$2[REDACTED]");
}

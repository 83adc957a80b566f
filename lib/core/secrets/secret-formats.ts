import { isAssignedSecret, isPlaceholder, isWords, secretNames } from "./assigned-secrets";

/** One way to recognise a secret. Every pattern takes time in proportion to the text, whatever the text. */
export interface SecretFormat {
  /** With the flags `dg`. The secret is the first group that matched, or else the whole match. */
  pattern: RegExp;
  /** Rejects a match that only looks like a secret. */
  isSecret?(value: string, match: RegExpExecArray): boolean;
}

/** A key starts a word. A colour code, an escaped line break and a percent-encoded character also end the one before. */
const wordStart = String.raw`(?:(?<![A-Za-z0-9])|(?<=\[[0-9;]{0,20}[mK]|\\[nrt]|%[0-9A-F]{2}))`;

/** What follows one of these is a key, unless it is plain words, as in the CSS class `sk-fading-circle`. */
const keyPrefixes = [
  "sk-", // OpenAI, Anthropic, OpenRouter, DeepSeek
  "[sr]k_(?:live|test|prod)_|whsec_", // Stripe
  "xox[a-z][-.](?:xox[a-z]-)?|xapp-", // Slack
  "gh[pousr]_|github_pat_", // GitHub
  "gl(?:pat|dt|rt|ptt|cbt|oas)-", // GitLab
  "GOCSPX-", // Google OAuth
  "dckr_pat_", // Docker Hub
  "do[opr]_v1_", // DigitalOcean
  "shp(?:at|ca|pa|ss)_", // Shopify
  "lin_api_", // Linear
  "sb_secret_", // Supabase
  "sntry[su]_", // Sentry
  "sq0(?:atp|csp)-", // Square
];

/** Keys whose first characters are common in other text, so that their length and alphabet count too. */
const keyPatterns = [
  "(?:AKIA|ASIA|ABIA|ACCA)[0-9A-Z]{16,}", // AWS
  String.raw`AIza[\w-]{30,40}(?![\w+/=-])|ya29\.(?:\w\.)?[\w-]{20,}`, // Google
  "(?:npm|hf|gsk|r8|ntn|sbp)_[A-Za-z0-9]{30,}", // npm, Hugging Face, Groq, Replicate, Notion, Supabase
  "(?:xai|pplx|tvly)-[A-Za-z0-9]{30,}", // xAI, Perplexity, Tavily
  String.raw`pypi-AgE[\w-]{20,}`, // PyPI
  String.raw`SG\.[\w-]{16,32}\.[\w-]{16,}`, // SendGrid
  String.raw`SK[0-9a-f]{32}\b|dapi[0-9a-f]{32}\b`, // Twilio, Databricks
  String.raw`hv[sb]\.[\w-]{24,}`, // Vault
  String.raw`gl(?:sa|c)_[\w+/=]{32,}`, // Grafana
  String.raw`ATATT3[\w=-]{30,}`, // Atlassian
  String.raw`\d{8,10}:AA[\w-]{33}`, // Telegram
  "sluice_[0-9a-f]{48}", // Sluice
  "AGE-SECRET-KEY-1[0-9A-Z]{50,}", // age
];

const pemLabel = "[A-Z0-9 ]{0,20}PRIVATE KEY(?: BLOCK)?-----";
/** A line break, real or escaped, with the indent, quotes or line number that code and file viewers put around it. */
const pemBreak = String.raw`(?:[\s"',#>→|-]|\\{1,2}[nr]|\+ |\d{1,6}[\t→:|]){1,40}`;
const pemLine = String.raw`[A-Za-z0-9+/=]{16,}|(?:Proc-Type|DEK-Info|Version|Comment): [\w ,.()-]{1,80}`;
const pemEnd = `(?:${pemBreak}[A-Za-z0-9+/=]{1,15}){0,2}(?:${pemBreak})?-----END ${pemLabel}`;

const quoted = String.raw`"((?:[^"\\\n]|\\.){1,4000})"|'([^'\n]{1,4000})'|\\"([^"\\\n]{1,4000})\\"`;
/** An unquoted value ends where a shell would end it, so that redaction hides no later command from a hook. */
const unquoted = String.raw`([^\s"'\x60;&|<>(),\\\x1b]+)`;
const colourCodes = String.raw`(?:\x1b\[[0-9;]{0,20}m){0,3}`;
const gap = String.raw`${colourCodes}[ \t]{0,20}${colourCodes}`;

const hasDigit = (value: string) => /\d/.test(value);
const isOneValue = (value: string) => /[&,]\w/.test(value) && !/&&|\(.*\)|,$/.test(value);
const isFilledIn = (value: string) => !isPlaceholder(value);

/** Secrets that are known by their own form, or by their place in a URL or a header. */
export const keyFormats: SecretFormat[] = [
  {
    pattern: new RegExp(String.raw`${wordStart}(?:${keyPrefixes.join("|")})[\w-]{8,}`, "dg"),
    isSecret: (value) => !isWords(value),
  },
  { pattern: new RegExp(`${wordStart}(?:${keyPatterns.join("|")})`, "dg") },
  // A JWT. The dots are counted afterwards, since a pattern that required them would read a long word many times.
  {
    pattern: new RegExp(String.raw`${wordStart}eyJ[\w-]{8,}(?:\.[\w-]+){0,4}`, "dg"),
    isSecret: (value) => value.includes("."),
  },
  // A private key, also one that was cut short. The first line alone, as in code that looks for it, is none.
  { pattern: new RegExp(`-----BEGIN ${pemLabel}(?:(?:${pemBreak})?(?:${pemLine})){1,500}(?:${pemEnd})?`, "dg") },
  {
    pattern: /:\/\/[^\s/:@"'`]{0,100}:([^\s/"'`]{1,200})@[\w[$]/dg,
    isSecret: (value) => isFilledIn(value) && !/^\d+[?#,]/.test(value),
  },
  { pattern: /(?:hooks\.slack\.com\/services\/\w+\/\w+|discord(?:app)?\.com\/api\/webhooks\/\d+)\/([\w-]+)/dg },
  {
    pattern: new RegExp(String.raw`${wordStart}bearer ([\w~+/=-][\w.~+/=-]{6,}[\w~+/=-])`, "dgi"),
    isSecret: (value) => !isWords(value) && (hasDigit(value) || value.length >= 20),
  },
  {
    pattern: new RegExp(
      String.raw`authorization\\?["']?\]?${gap}[:=,]${gap}\\?["']?(?:(?:bearer|basic|token|bot|api-?key|key) )?([\w.~+/=:-]{5,}[\w~+/=-])`,
      "dgi",
    ),
    isSecret: (value, [whole]) =>
      /[a-z] \S+$/i.test(whole) ? !/^[A-Z]?[a-z]{1,15}$|^[A-Z_]+$/.test(value) : hasDigit(value) && !isWords(value),
  },
];

/** Secrets that are known by the name or the option before them. */
const prefixedFormats: SecretFormat[] = [
  {
    pattern: new RegExp(
      String.raw`(?:${secretNames})(?:\\?["']\]?|\*\*|\x60)?${gap}(?::=|=>|=(?![=~>])|:(?!:))(?:\*\* )?${gap}(?:${quoted}|${unquoted})`,
      "dgi",
    ),
    isSecret: isAssignedSecret,
  },
  // On a line of its own, as in a `.env` file, a value may hold characters that end it elsewhere.
  {
    pattern: new RegExp(`^(?:export )?\\w{0,60}(?:${secretNames})=([^\\s"';|<>]{1,200})$`, "dgim"),
    isSecret: (value, [line]) => /^(?:export )?[A-Z\d_]+=/.test(line) && isFilledIn(value) && isOneValue(value),
  },
  {
    pattern: new RegExp(
      `(?:--(?:password|token|api-key|client-secret)|password is:?) (?:${quoted}|${unquoted})`,
      "dgi",
    ),
    isSecret: (value) => isFilledIn(value) && /^[^\s-]{6,}$|^\S{20,}$/.test(value) && hasDigit(value),
  },
  { pattern: /(?:(?:WITH|ENCRYPTED|LOGIN) PASSWORD|IDENTIFIED BY) '([^'\s]{1,200})'/dgi, isSecret: isFilledIn },
  {
    pattern: /curl [^\n|;]{0,200}?(?<= )(?:-u|--user)[ =]["']?[\w.@-]{1,100}:([^\s"'`;&|<>()]+)/dg,
    isSecret: isFilledIn,
  },
];

/** The one list of what counts as a secret. */
export const secretFormats = [...keyFormats, ...prefixedFormats];

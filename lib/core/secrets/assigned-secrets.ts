/** The ends of names that hold a secret, such as `DB_PASSWORD` and `apiKey`, as the source of a pattern. */
export const secretNames = [
  "pass(?:word|wd|phrase)|(?<=[_;])(?:pass|pwd)",
  "secret(?:[_-]?(?:access[_-]?)?key(?:_base)?)?",
  "(?:api[_ -]?|(?:access|account|private|signing|encryption|master|subscription|license)[_-]?)key",
  "token",
].join("|");

const secretName = new RegExp(`(?:${secretNames})$`, "i");
/** Tokens that mark a place in a list of results, or that belong to a parser or a language model. */
const otherToken = /(?:page|next|sync|continuation|pagination|cancellation|eos|bos|pad|unk|max)[_-]?token$/i;
const typeOrKeyword =
  /^(?:true|false|null|nil|none|undefined|string|str|text|bytes|number|boolean|unknown|required|optional|u?int\d+\w*)$/i;
const identifierPath = /^[!*]?[A-Za-z_]\w*(?:(?:[?!]?\.|::)[A-Za-z_]\w*)*[!?.:]?$/;

/** Whether a text stands in for a value, or says where to find it: `$TOKEN`, `{{secret.KEY}}`, `<your key>`, a path. */
export function isPlaceholder(value: string): boolean {
  return /^(?:[{<[]|\$[A-Za-z_]\w*$|\$\d?$|%\(?\w+[%)]?s?$|%s\b|[*.x…]+$|[~.]{1,2}\/|\/[a-z]+\/)|\$[({]|\{\{|`/.test(
    value,
  );
}

/** Whether a text is a few plain words, such as `sk-fading-circle` or `YOUR_API_KEY`. */
export function isWords(value: string): boolean {
  const words = value.split(/[-_./]/);
  return words.length <= 8 && words.every((word) => /^(?:(?:[A-Z]?[a-z]{0,14}|[A-Z]{1,12})\d{0,2})$/.test(word));
}

/** Whether a string is a secret by the name that it is given, in a JSON object or between quotes in code. */
export function isNamedSecret(name: string, value: string): boolean {
  const [keyword] = secretName.exec(name.slice(-40)) ?? [];
  if (!keyword || otherToken.test(name.slice(-40)) || value.length < 4 || isPlaceholder(value)) return false;
  // The quote that seemed to open the value may have closed a string, as in `grep "TOKEN=" file && echo "found"`.
  if (/^[\s;&|,)+]|; |&&| \| /.test(value) || /^[\^~]?\d+\.\d+\.\d+/.test(value)) return false;
  if (!/^[A-Za-z _.:-]+$/.test(value)) return true;
  const letters = (text: string) => text.toLowerCase().replace(/[^a-z]/g, "");
  const isLabel = letters(value).includes(letters(keyword)) && (value.includes(" ") || isWords(value));
  return !isLabel && !typeOrKeyword.test(value) && !(/^token$/i.test(name) && isWords(value));
}

/** Tells `DB_PASSWORD=hunter2` from code and prose such as `password: string` and `token = next(tokens)`. */
export function isAssignedSecret(value: string, match: RegExpExecArray): boolean {
  const { 0: whole, index, input } = match;
  const before = input.slice(Math.max(0, index - 40), index);
  const name = (/[\w-]*$/.exec(before)?.[0] ?? "") + (/^(?:api )?[\w-]*/i.exec(whole)?.[0] ?? "");
  if (!whole.endsWith(value)) return isNamedSecret(name, value);
  if (otherToken.test(name) || isPlaceholder(value) || typeOrKeyword.test(value)) return false;

  const next = input.charAt(index + whole.length);
  const link = whole.slice(0, -value.length);
  const isName = identifierPath.test(value);
  const isUpperCase = name === name.toUpperCase();
  const dottedName =
    isUpperCase && link.endsWith(`${name.at(-1)}=`) ? /^(?:process|os|self|this|settings|config)\./ : /\.\w/;
  const readsVariable = isName && dottedName.test(value) && !/\d.*\d/.test(value);
  if (readsVariable || (isName && /[(<]/.test(next)) || /^[\w.]+[[{]/.test(value)) return false;

  if (/\w=$/.test(link)) {
    // As in a shell, a URL or a connection string, unless it is a keyword argument in code.
    const isArgument = isName && (/[,)]/.test(next) || secretName.test(value)) && !/\d/.test(value);
    return isUpperCase || name.startsWith("--") ? !(isArgument && /[,)]/.test(next)) : !isArgument && value.length >= 4;
  }
  if (value.length < 6 || /^[\d.]+$|^\w+:\/\/|^\/.*[$^[]/.test(value)) return false;
  if (isName && /[,;)]/.test(next)) return /\d.*\d.*\d/.test(value) && value.length >= 16;
  if (/[\d@#$%^+]/.test(value)) return true;
  // A word with no digit counts only as a password on a line of its own, as in YAML.
  const isOwnLine = /(?:^|\n)[ \t-]*[\w-]*$/.test(before) && /^[\r\n]?$/.test(next) && link.includes(":");
  return isOwnLine && /pass/i.test(name) && (isUpperCase || (/^[a-z-]+$/.test(value) && !secretName.test(value)));
}

import { invalid } from "@/lib/core/errors";
import type { TemplatePart } from "./parse";

/** What surrounds a placeholder in a shell command. */
export type Quoting = "bare" | "single" | "double";

/** Places where bash reads a word a second time, or reads no quotes, so that no quoting keeps a value literal. */
const unsafePlaces = {
  "`": "backticks",
  "${": "a parameter expansion",
  "((": "arithmetic",
  "$[": "arithmetic",
  "$'": "$'…' quotes",
  "#": "a comment",
  "<<": "a here-document",
  case: "or after a case statement within double quotes",
};

type Opener = keyof typeof unsafePlaces | "'" | '"' | "(";

const closers = { "`": "`", "${": "}", "((": "))", "$[": "]", "$'": "'", "#": "\n", "'": "'", '"': '"', "(": ")" };
const openersInDoubleQuotes = /\$\(\(|\$[({[]|`/y;
const openers = /<<<|<<|\$?\(\(|\$[({[']|[`'"(]|(?<=^|[\s;&|(])#/y;
const caseWord = /(?<=[\s;&|()])case\s/y;

/** Stands for a placeholder while the command is scanned. */
const hole = "\0";

/** The quoting around each placeholder, in order. Throws if one stands where a value can't be kept literal. */
export function quotingsOf(parts: TemplatePart[]): Quoting[] {
  const command = parts.map((part) => (typeof part === "string" ? part.replaceAll(hole, " ") : hole)).join("");
  const open: Opener[] = [];
  const quotings: Quoting[] = [];
  let hereDocumentFollows = false;

  for (let at = 0; at < command.length; ) {
    const inner = open.at(-1);
    const literal = inner === "'" || inner === "#" || inner === "<<";
    if (command[at] === hole) {
      quotings.push(quotingWithin(open));
      at += 1;
    } else if (command.startsWith(`$${hole}`, at) && !literal) {
      refuse("a word that starts with $");
    } else if (command[at] === "\\" && !literal) {
      if (command[at + 1] === hole) refuse("a backslash escape");
      at += 2;
    } else if (command[at] === "\n" && hereDocumentFollows && inner !== "'" && inner !== '"') {
      // The rest of the command is treated as the here-document. That may refuse a safe placeholder, but never allows
      // an unsafe one.
      open.push("<<");
      at += 1;
    } else if (inner === "(" && open.includes('"') && matchAt(caseWord, command, at)) {
      // The `)` after a pattern would pass for the end of the substitution, so the quoting of the rest is unknown.
      open.push("case");
      at += 1;
    } else if (inner && inner !== "<<" && inner !== "case" && command.startsWith(closers[inner], at)) {
      open.pop();
      at += closers[inner].length;
    } else {
      const pattern = inner === '"' ? openersInDoubleQuotes : openers;
      const found = literal || inner === "$'" ? undefined : matchAt(pattern, command, at);
      if (found === "<<") hereDocumentFollows = true;
      else if (found && found !== "<<<") open.push(found.replace(/^\$\(/, "(") as Opener);
      at += found?.length ?? 1;
    }
  }
  return quotings;
}

/** The text that gives bash `value` as it is, at a place with that quoting. */
export function quoteForShell(value: string, quoting: Quoting): string {
  const escaped = value.replaceAll("'", String.raw`'\''`);
  return { bare: `'${escaped}'`, single: escaped, double: `"'${escaped}'"` }[quoting];
}

function matchAt(pattern: RegExp, command: string, at: number): string | undefined {
  pattern.lastIndex = at;
  return pattern.exec(command)?.[0];
}

function quotingWithin(open: Opener[]): Quoting {
  const unsafe = open.find((opener): opener is keyof typeof unsafePlaces => opener in unsafePlaces);
  if (unsafe) refuse(unsafePlaces[unsafe]);
  return open.at(-1) === "'" ? "single" : open.at(-1) === '"' ? "double" : "bare";
}

function refuse(place: string): never {
  throw invalid(
    `A placeholder in ${place} can't be kept as one literal word. Assign it first, as in value={{…}}, and use "$value" there.`,
  );
}

/** The text as one word of a shell command, in single quotes if it needs them. */
export function shellWord(text: string): string {
  return /^[\w@%+=:,./-]+$/.test(text) ? text : quoteForShell(text, "bare");
}

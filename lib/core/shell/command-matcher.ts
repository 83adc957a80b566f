import { LRUCache } from "lru-cache";
import { includesText, onceForText } from "@/lib/core/long-text";
import { fitsWildcard } from "@/lib/core/patterns/wildcard";
import { readShell, simpleCommandsOf } from "./shell-words";
import { endOfOptions, programOf } from "./shell-wrappers";

interface Invocation {
  program: string;
  /** Only git's is known for sure. */
  subcommand?: string;
  flags: string[];
  operands: string[];
}

type Spellings = Record<string, string>;

const usualSpellings: Spellings = { "--force": "-f", "--recursive": "-r", "--all": "-a", "--yes": "-y" };
const eitherCaseRecurses: Spellings = { "-R": "-r" };
const capitalRecurses: Spellings = { "--recursive": "-R" };

const spellingsByProgram = new Map<string, Spellings>([
  ["rm", eitherCaseRecurses],
  ["cp", eitherCaseRecurses],
  ["chmod", capitalRecurses],
  ["chown", capitalRecurses],
  ["chgrp", capitalRecurses],
  ["ls", capitalRecurses],
  ["sed", { "--in-place": "-i" }],
  ["git", { "--delete": "-d", "--message": "-m" }],
  ["npm", { "--global": "-g" }],
  ["curl", { "--request": "-X", "--insecure": "-k", "--data": "-d" }],
]);

/** For these, `-delete` is one flag and not six. */
const neverBundle = new Set(["find", "java", "go", "terraform", "tofu", "openssl", "ffmpeg", "gcc", "clang"]);

const patternCache = new LRUCache<string, Invocation[]>({
  max: 4096,
  memoMethod: (pattern) => simpleCommandsOf(pattern).slice(0, 1).map(invocationOf),
});

/** Many hooks and rules ask about one call in a row. */
const lineCache = new LRUCache<string, ReturnType<typeof readLine>>({ max: 2, memoMethod: readLine });

function readLine(text: string) {
  const { commands, isComplete } = readShell(text);
  const invocations = commands.map(invocationOf);
  const words = new Set(invocations.flatMap(wordsOf));
  return { invocations, isComplete, words, allWords: [...words].join(" ") };
}

function wordsOf({ program, subcommand = "*", flags, operands }: Invocation): string[] {
  return [program, subcommand, ...flags, ...operands];
}

/**
 * Whether a bash text runs one of `patterns`: the same program, with the pattern's flags in any order and its other
 * words in order. A text that nests too deeply to read matches everything, so that a gate holds.
 */
export function matchesCommand(patterns: string[], text: string): boolean {
  const { invocations, isComplete, words, allWords } = onceForText(text, "commands", () => lineCache.memo(text));
  const wanted = patterns.flatMap((pattern) => patternCache.memo(pattern));
  const occurs = (word: string) =>
    word.includes("*") ? word.split("*").every((piece) => includesText(allWords, piece)) : words.has(word);
  const mayFit = (pattern: Invocation) => wordsOf(pattern).every(occurs);
  return wanted.some(
    (pattern) => !isComplete || (mayFit(pattern) && invocations.some((invocation) => fits(pattern, invocation))),
  );
}

function fits(pattern: Invocation, { program, subcommand = "", flags, operands }: Invocation): boolean {
  if (!fitsWildcard(pattern.program, program) || !fitsWildcard(pattern.subcommand ?? "*", subcommand)) return false;
  if (!pattern.flags.every((wanted) => flags.some((flag) => fitsWildcard(wanted, flag)))) return false;
  let found = 0;
  for (const operand of operands) {
    const wanted = pattern.operands[found];
    if (wanted !== undefined && fitsWildcard(wanted, operand)) found++;
  }
  return found === pattern.operands.length;
}

function invocationOf(words: string[]): Invocation {
  const program = programOf(words);
  if (program !== "git") return { program, ...sortArguments(program, words.slice(1)) };

  const start = 1 + endOfOptions(words.slice(1), "-C -c --git-dir --work-tree --namespace");
  const subcommand = words[start];
  const { flags, operands } = sortArguments(program, words.slice(subcommand === undefined ? 1 : start + 1));
  if (subcommand === "push" && operands.some((refspec) => refspec.startsWith("+"))) flags.push("-f");
  return { program, subcommand, flags, operands };
}

function sortArguments(program: string, args: string[]): { flags: string[]; operands: string[] } {
  const flags = new Set<string>();
  const operands: string[] = [];
  let flagsEnded = false;
  for (const word of args) {
    if (flagsEnded || word === "-" || !word.startsWith("-")) operands.push(word);
    else if (word === "--") flagsEnded = true;
    else if (word.startsWith("--") || neverBundle.has(program)) {
      // `--name=value` and `--name value` come out alike.
      const equals = word.indexOf("=");
      flags.add(equals < 0 ? word : word.slice(0, equals));
      if (equals >= 0) operands.push(word.slice(equals + 1));
    } else for (const letter of word.slice(1)) flags.add(`-${letter}`);
  }
  const spellings = spellingsByProgram.get(program);
  return { flags: [...flags].map((flag) => spellings?.[flag] ?? usualSpellings[flag] ?? flag), operands };
}

import { describeCommand } from "@/lib/core/meaning/describe";
import type { Argument, Command, Meaning, Option, Word } from "@/lib/core/meaning/meaning";
import { canonicalProgramName } from "@/lib/core/meaning/programs/known-programs";
import { shellNames } from "@/lib/core/meaning/programs/tables/wrappers";
import { memoizeByObject } from "@/lib/core/memoize-by-object";
import { fitsWildcard } from "@/lib/core/patterns/wildcard";
import { anyOperand, commandPattern, type PatternCommand } from "./command-pattern";
import { type Match, noMatch, unreadable } from "./match";
import { matchBranch } from "./match-branch";

export interface CommandRule {
  match: string[];
  except?: string[];
  /** Only git commands that act on one of these branches count. */
  branch?: string[];
}

/**
 * Whether the call runs a command that fits one of `match` and none of `except`. A command fits when it is the same
 * program, with the pattern's options in any order and spelling, and its other words in order.
 */
export function matchCommand(meaning: Meaning, { match, except = [], branch }: CommandRule): Match {
  const fitting = commandsFittingAny(match, meaning);
  if (fitting.length === 0) return meaning.isComplete ? noMatch : unreadable;
  const excepted = new Set(commandsFittingAny(except, meaning));
  let unsure: Match | undefined;
  for (const command of fitting.filter((each) => !excepted.has(each))) {
    const { holds, missingFact } = branch?.length
      ? matchBranch({ branches: command.branches ?? [], isComplete: true }, branch)
      : { holds: true, missingFact: undefined };
    if (holds) return { holds, found: describeCommand(command) };
    if (missingFact) unsure ??= { holds, found: describeCommand(command), missingFact };
  }
  return meaning.isComplete ? (unsure ?? noMatch) : unreadable;
}

/** Tries only the patterns for the programs that the call runs. A pack lists hundreds, and a usual call runs a few. */
function commandsFittingAny(patterns: string[], meaning: Meaning): Command[] {
  const { byProgram, wildcards } = indexOf(patterns);
  const { programs } = vocabularyOf(meaning);
  const matchedWildcards = wildcards.filter((wildcard) => programs.some((program) => fitsWildcard(wildcard, program)));
  const fitting: Command[] = [];
  for (const program of programs.concat(matchedWildcards)) {
    for (const pattern of byProgram.get(program) ?? []) {
      for (const command of commandsFitting(pattern, meaning)) fitting.push(command);
    }
  }
  return fitting;
}

/** The patterns by the program that each starts with, and those of the programs that have a `*`. */
const indexOf = memoizeByObject((patterns: string[]) => {
  const byProgram = new Map<string, string[]>();
  for (const pattern of patterns) {
    const program = firstProgramOf(pattern);
    if (!byProgram.get(program)?.push(pattern)) byProgram.set(program, [pattern]);
  }
  return { byProgram, wildcards: [...byProgram.keys()].filter((program) => program.includes("*")) };
});

/** A plain first word needs no parsing, which spares a process that answers one event from parsing every pattern. */
function firstProgramOf(pattern: string): string {
  const [word] = /^[a-z][\w-]*(?= |$)/.exec(pattern) ?? [];
  return word && word !== "time" ? word : (commandPattern(pattern).stages[0]?.program ?? "");
}

/** For a pipeline, the commands that fit its last part and are fed, directly or not, by ones that fit the others. */
function commandsFitting(pattern: string, meaning: Meaning): Command[] {
  const [first, ...later] = commandPattern(pattern).stages;
  if (!first || !mayFit(first, meaning)) return [];
  let fitting = meaning.commands.filter((command) => isProgram(first.program, command.program) && fits(first, command));
  for (const stage of later) {
    if (fitting.length === 0) break;
    const reached = new Set(fitting);
    const fed = meaning.commands.filter(
      (command) => command.fedBy.some((from) => reached.has(from)) && reached.add(command),
    );
    // What matters about `curl | sh` is that a shell runs the download, whichever shell it is.
    const isShell = shellNames.includes(stage.program);
    fitting = fed.filter(
      (command) =>
        (isShell ? shellNames.includes(command.program) : isProgram(stage.program, command.program)) &&
        fits(stage, command),
    );
  }
  return fitting;
}

/** A rule that names a word that is nowhere in a long script needn't go through its commands. */
function mayFit({ options, arguments: args }: PatternCommand, meaning: Meaning): boolean {
  const { words } = vocabularyOf(meaning);
  return (
    args.every(({ text, written }) => mayBeAmong(words, text) || mayBeAmong(words, written)) &&
    options.every(({ name, written }) => mayBeAmong(words, name) || mayBeAmong(words, written))
  );
}

function mayBeAmong(words: Set<string>, wanted: string): boolean {
  return words.has(wanted) || wanted.includes("*") || wanted === anyOperand;
}

/** The programs that a call runs, and the options and arguments that it gives them, in every spelling. */
const vocabularyOf = memoizeByObject(({ commands }: Meaning) => {
  const programs = new Set<string>();
  const words = new Set<string>();
  for (const { program, options, arguments: args } of commands) {
    programs.add(program).add(canonicalProgramName(program));
    for (const { name, written } of options) words.add(name).add(written);
    for (const { text, written } of args) words.add(text).add(written);
  }
  return { programs: [...programs], words };
});

/** `pip` matches `pip3`, while `mkfs.ext4` doesn't match `mkfs.vfat`. */
function isProgram(pattern: string, program: string): boolean {
  return fitsWildcard(pattern, program) || pattern === canonicalProgramName(program);
}

function fits(stage: PatternCommand, command: Command): boolean {
  if (!stage.options.every((wanted) => command.options.some((option) => fitsOption(wanted, option)))) return false;
  // Git's subcommand is always its first word, so `git push` is not `git stash push`.
  if (stage.program === "git" && stage.arguments[0]) {
    const subcommand = command.arguments.find(({ kind }) => kind !== "option value");
    if (!subcommand || !fitsWord(stage.arguments[0], subcommand)) return false;
  }
  let found = 0;
  for (const argument of command.arguments) {
    const wanted = stage.arguments[found];
    if (!wanted) break;
    if (fitsArgument(wanted, argument)) found++;
  }
  return found === stage.arguments.length;
}

function fitsOption(wanted: Option, option: Option): boolean {
  // A pattern such as `* -n` names no program, so its options have only the spelling that was typed.
  const isAsTyped = wanted.name === wanted.written && fitsWildcard(wanted.written, option.written);
  const isNamed = isAsTyped || fitsWildcard(wanted.name, option.name);
  return isNamed && (!wanted.value || (option.value !== undefined && fitsWord(wanted.value, option.value)));
}

function fitsArgument(wanted: Argument, argument: Argument): boolean {
  return wanted.text === anyOperand ? argument.kind === "operand" : fitsWord(wanted, argument);
}

function fitsWord(wanted: Word, word: Word): boolean {
  return fitsWildcard(wanted.text, word.text) || fitsWildcard(wanted.written, word.written);
}

import { describeCommand } from "@/lib/core/meaning/describe";
import type { Argument, Command, Meaning, Option, Word } from "@/lib/core/meaning/meaning";
import { canonicalProgramName, programName } from "@/lib/core/meaning/programs/known-programs";
import { shellNames } from "@/lib/core/meaning/programs/tables/wrappers";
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

const groupedPatterns = new WeakMap<string[], Map<string, string[]>>();
const vocabularies = new WeakMap<Meaning, Set<string>>();

/**
 * Whether the call runs a command that fits one of `match` and none of `except`. A command fits when it is the same
 * program, with the pattern's options in any order and spelling, and its other words in order.
 */
export function matchCommand(meaning: Meaning, { match, except = [], branch }: CommandRule): Match {
  const fitting = candidatesIn(match, meaning).flatMap((pattern) => commandsFitting(pattern, meaning));
  const excepted = new Set(fitting.length > 0 ? except.flatMap((pattern) => commandsFitting(pattern, meaning)) : []);
  let unsure: Match | undefined;
  for (const command of fitting.filter((each) => !excepted.has(each))) {
    const { holds, lacks } = branch?.length
      ? matchBranch({ branches: command.branches ?? [], isComplete: true }, branch)
      : { holds: true, lacks: undefined };
    if (holds) return { holds, found: describeCommand(command) };
    if (lacks) unsure ??= { holds, found: describeCommand(command), lacks };
  }
  return meaning.isComplete ? (unsure ?? noMatch) : unreadable;
}

/** The patterns whose program the call may run. A pack lists hundreds, and a usual call runs two or three programs. */
function candidatesIn(patterns: string[], meaning: Meaning): string[] {
  let groups = groupedPatterns.get(patterns);
  if (!groups) {
    groups = new Map();
    for (const pattern of patterns) {
      const program = commandPattern(pattern).stages[0]?.program ?? "";
      const key = program.includes("*") ? "*" : program;
      if (!groups.get(key)?.push(pattern)) groups.set(key, [pattern]);
    }
    groupedPatterns.set(patterns, groups);
  }
  const words = wordsOf(meaning);
  const candidates: string[] = [];
  for (const [program, group] of groups) if (program === "*" || words.has(program)) candidates.push(...group);
  return candidates;
}

function wordsOf(meaning: Meaning): Set<string> {
  const words = vocabularies.get(meaning) ?? vocabularyOf(meaning);
  vocabularies.set(meaning, words);
  return words;
}

/** For a pipeline, the commands that fit its last part and are fed, directly or not, by ones that fit the others. */
function commandsFitting(pattern: string, meaning: Meaning): Command[] {
  if (namesAnotherProgram(pattern, meaning)) return [];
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

/** Spares a process that answers one event from reading hundreds of patterns. A long script has `mayFit` for that. */
function namesAnotherProgram(pattern: string, { commands }: Meaning): boolean {
  const [word] = /^[a-z][\w-]*(?= |$)/.exec(pattern) ?? [];
  if (!word || word === "time" || commands.length > 20) return false;
  return !commands.some((command) => isProgram(programName(word), command.program));
}

/** A rule that names a word that is nowhere in a long script needn't go through its commands. */
function mayFit({ program, options, arguments: args }: PatternCommand, meaning: Meaning): boolean {
  const words = wordsOf(meaning);
  const has = (...spellings: string[]) =>
    spellings.some((word) => words.has(word) || word.includes("*") || word === anyOperand);
  return (
    has(program) &&
    options.every(({ name, written }) => has(name, written)) &&
    args.every(({ text, written }) => has(text, written))
  );
}

function vocabularyOf({ commands }: Meaning): Set<string> {
  const words = new Set<string>();
  for (const { program, options, arguments: args } of commands) {
    words.add(program).add(canonicalProgramName(program));
    for (const { name, written } of options) words.add(name).add(written);
    for (const { text, written } of args) words.add(text).add(written);
  }
  return words;
}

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

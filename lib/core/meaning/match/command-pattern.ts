import { LRUCache } from "lru-cache";
import { type Command as CommandNode, parse, type SyntaxNode } from "unbash";
import { type Argument, literal, type Option } from "@/lib/core/meaning/meaning";
import { findProgram, programName } from "@/lib/core/meaning/programs/known-programs";
import { matchableParts, parseArguments } from "@/lib/core/meaning/programs/parse-arguments";

/** One command of a pattern, read with the same tables as a real one. */
export interface PatternCommand {
  program: string;
  /** The command's words as they were typed, without their quotes. */
  words: string[];
  options: Option[];
  /** Without the values that `options` hold. */
  arguments: Argument[];
}

export interface CommandPattern {
  /** One, or one for each part of a pipeline such as `curl | sh`. */
  stages: PatternCommand[];
  /** A warning, if the pattern won't match what its author probably intends. */
  problem?: string;
}

/** In a pattern, it stands for any word that is neither a subcommand, an option nor an option's value. */
export const anyOperand = "$ARG";

const patterns = new LRUCache<string, CommandPattern>({ max: 4096, memoMethod: read });

export function commandPattern(text: string): CommandPattern {
  return patterns.memo(text);
}

function read(text: string): CommandPattern {
  const script = parse(text);
  let first: SyntaxNode | undefined = script.commands[0]?.command;
  const isList = script.commands.length > 1 || first?.type === "AndOr";
  if (first?.type === "AndOr") first = first.commands[0];
  const parts = first?.type === "Pipeline" ? first.commands : [first];
  const nodes = parts.filter((node): node is CommandNode => node?.type === "Command" && node.name !== undefined);
  const stages = nodes.map(stageOf);
  return { stages, problem: problemOf(text, nodes, stages, isList, Boolean(script.errors?.length)) };
}

function stageOf({ name, args }: CommandNode): PatternCommand {
  const program = programName(name?.value ?? "");
  const words = args.map((arg) => (arg.type === "Word" ? arg.value : arg.text));
  const parsed = matchableParts(parseArguments(findProgram(program) ?? {}, words.map(literal), { isPattern: true }));
  // `--name=value` and `--name value` must match alike, and for a program with no table the second is an operand.
  const valued = new Set(parsed.options.filter(({ takesValue }) => takesValue).map(({ value }) => value?.text));
  return {
    program,
    words: [name?.value ?? "", ...words],
    options: parsed.options.map((option) => (option.takesValue ? option : { ...option, value: undefined })),
    arguments: parsed.arguments.filter(({ kind, text }) => kind !== "option value" || !valued.has(text)),
  };
}

function problemOf(text: string, nodes: CommandNode[], stages: PatternCommand[], isList: boolean, isBroken: boolean) {
  const [first] = stages;
  if (!first && /^\s*\d?[<>]/.test(text))
    return "It is only a redirect, so it matches nothing. Use `path_matches` for files.";
  if (/\\[bsdw]|\.[*+]-|\s\.\*\s+\S|^\^|\(\?|\(\w+\|/.test(text)) {
    return "It looks like a regular expression, but is read as a command's words. Use `*` for any part of a word, or use `param_matches`.";
  }
  if (!first || isBroken)
    return "It isn't a command that bash can read. Write a program and its arguments, such as `git push --force`.";
  if (isList)
    return `Only its first command, \`${first.words.join(" ")}\`, is matched. List the commands one by one, or join two conditions with \`all_of\`.`;
  if (nodes.some(({ redirects }) => redirects.length > 0))
    return "Its redirect is ignored. Use `path_matches` for the files that a command reads and writes.";
  if (nodes.some(({ prefix }) => prefix.length > 0))
    return "The variable that it sets is ignored. Use `param_matches` to look for that text.";
  if (first.program.startsWith("-"))
    return `It starts with an option, so it matches nothing. For that option of any program, write \`* ${text}\`.`;
  if (/\s/.test(first.program)) return "Its quotes make it one word, so it matches nothing. Remove them.";
  return undefined;
}

import { type Command, literal, type PathAccess, unknownText, type Word } from "@/lib/core/meaning/meaning";
import { resolvePath } from "@/lib/core/meaning/paths";
import type { ShellState } from "@/lib/core/meaning/shell/shell-state";
import { excerpt } from "@/lib/core/text";

/** The callback with which a program such as `bash -c` has the shell reader analyse a nested script. */
export interface Shell {
  /** Reads a script, and gives what it prints. */
  runScript(text: string, scope: ShellState, input: Word[] | undefined, depth: number): Word[];
}

/** One use of a program, with the ways to say what it does. It is what a table's `follow` is given. */
export interface Invocation {
  command: Command;
  /** The operands that follow the subcommands. */
  operands: Word[];
  /** See `ParsedArguments.rest`. */
  rest: Word[];
  /** Its standard input, when something is piped or redirected to it. */
  input: Word[] | undefined;
  /** The calling shell's state, or a child of it if an option such as `git -C` changes the working directory. */
  scope: ShellState;
  has(...options: string[]): boolean;
  valuesOf(...options: string[]): Word[];
  /** Adds an option that was given in some other form, such as the `--force` of `git push origin +main`. */
  imply(option: string): void;
  /** Records that the program uses a path. By default the use is recursive if the program is, or has `--recursive`. */
  use(access: PathAccess, path: Word, isRecursive?: boolean): void;
  /**
   * `run` and `runScript` analyse a command or a script that the program starts, and return what it prints. They use a
   * child scope unless given one.
   */
  run(words: Word[], where?: StartOptions): Word[];
  runScript(script: Word, where?: StartOptions): Word[];
}

export interface StartOptions {
  scope?: ShellState;
  /** The started command doesn't inherit the program's standard input. */
  isDetached?: boolean;
}

/** What a file holds, which is known only when the same call wrote it. */
export function contentOf(file: Word, { collector, cwd }: ShellState): Word[] {
  const written = collector.contents.get(resolvePath(cwd, file));
  return written ?? [{ ...literal(unknownText), unknown: `what is in \`${excerpt(file.text)}\`` }];
}

export function joinWords(words: Word[], separator = " "): Word {
  const text = words.map((word) => word.text).join(separator);
  const unknown = words.find((word) => word.unknown)?.unknown;
  return { text, written: text, unknown, isGlob: words.some((word) => word.isGlob), from: sourcesOf(words) };
}

/** The commands whose output is in any of the words. */
export function sourcesOf(words: Word[]): Command[] {
  const sources: Command[] = [];
  for (const { from = [] } of words) for (const command of from) sources.push(command);
  return sources;
}

/** The same word with other text, such as a part of it. */
export function withText(word: Word, text: string): Word {
  return { ...word, text, written: text };
}

/** A scope in which commands are marked as started by this program. See `Command.runner`. */
export function scopeOfRunner({ command, scope }: Invocation, isRemote = false): ShellState {
  const inner = isRemote ? scope.remote() : scope.child();
  inner.runner = command.program;
  return inner;
}

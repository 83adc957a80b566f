import type { Word } from "@/lib/core/meaning/meaning";
import type { Invocation } from "./invocation";

/**
 * What an operand, or the value of an option, is.
 * - `read`, `write`, `delete`: a path that is used in that way
 * - `cwd`: the folder that the program works in
 * - `sql`, `sqlfile`: SQL, or a file of it
 * - `script`: text that a shell runs
 * - `pattern`, `patternfile`: a search pattern, or a file of them. As an operand it is left out when an option gives it.
 * - `text`: data, which means nothing
 */
export type ArgumentRole =
  "read" | "write" | "delete" | "cwd" | "sql" | "sqlfile" | "script" | "pattern" | "patternfile" | "text";

/** What Sluice knows about one program, or about one of its subcommands. */
export interface Program {
  /**
   * Its options, separated by commas. Each lists its spellings, and the last is the one that Sluice uses.
   * - `-r -R --recursive` takes no value.
   * - `-m --message=` takes one, and `-o --output=write` gives that value a role.
   * - `-i --in-place?` takes one only when it is attached, as in `-i.bak`.
   * - `-D: --delete --force` is short for those after the colon.
   *
   * An option that takes no value and has one spelling needs no entry. `--recursive` makes every path include what is
   * under it. With `--dry-run` or `--help`, nothing is written or deleted.
   */
  options?: string;
  /** The role of each operand in turn. The last one holds for all the rest. */
  operands?: ArgumentRole[];
  /** The operand to assume when there is no path, such as `.`. With `--recursive` only, if the program has that option. */
  defaultPath?: string;
  /** Its paths always include what is under them. */
  isRecursive?: boolean;
  /** Each key lists the spellings of one subcommand, and the first is the one that Sluice uses. */
  subcommands?: Record<string, Program>;
  /** Its long options have one dash, so `-delete` is one option and not six. */
  singleDash?: boolean;
  /** It takes any unambiguous start of a long option. */
  abbreviates?: boolean;
  /** Its options end at its first operand. The rest belongs to the script or the command that it runs. */
  stopsAtOperand?: boolean;
  /** It runs the command that follows its own options. */
  wraps?: Wrapping;
  /** With no file to read, it prints its input, or some of it. */
  printsInput?: boolean;
  /** Its standard input is SQL. */
  readsSql?: boolean;
  /** Records the effects that the other fields can't express. Returns what the program prints, if that is known. */
  follow?: ((invocation: Invocation) => Word[] | undefined) | ((invocation: Invocation) => void);
}

/** How a program such as `sudo` or `ssh` runs the command that follows it. */
export interface Wrapping {
  /** How many operands of its own come before the command, such as the host of `ssh`. */
  after?: number;
  /** It joins the words into one line for a shell. */
  joins?: boolean;
  /** The command runs on another machine or in a container. */
  isRemote?: boolean;
  /** With `isRemote`: the command runs in a container, which may hold the project's own files. */
  isInContainer?: boolean;
  /** It only changes how the command runs, as `sudo` does. Otherwise it is a runner: see `Command.runner`. */
  isPlain?: boolean;
}

/** Each key lists programs that are read in the same way. */
export type ProgramTable = Record<string, Program>;

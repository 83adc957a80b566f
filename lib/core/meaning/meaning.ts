/**
 * The facts that only the machine that runs a call knows. They are stored with the call, so a backtest gets the same
 * ones.
 */
export interface MachineFacts {
  /** The directory that the call starts in. */
  cwd?: string;
  /** The project's root folder. */
  project?: string;
  home?: string;
  /** The git branch that is checked out in the project. Null when it is known that there is none. */
  branch?: string | null;
  /** For each of the call's paths that goes through a symbolic link, where it really leads. */
  links?: Record<string, string>;
}

/** What a call does, whichever tool or agent it came from. Conditions read this, and never the command's text. */
export interface Meaning {
  /** Every program that runs. A wrapper such as `sudo` comes first, and then what it runs. */
  commands: Command[];
  paths: PathUse[];
  /** The branches that its pushes target or, with no push, the one that is checked out. */
  branches: Branch[];
  sql: SqlStatement[];
  /** What could not be worked out, each as a phrase such as "the value of `$DIR`". */
  unknown: string[];
  /** False when the command is too deep or too long to read to its end, so that it may do more than is listed. */
  isComplete: boolean;
  /** The facts that it was read with, normalized. */
  facts: MachineFacts;
}

/** One word of a command, after the shell has expanded it. */
export interface Word {
  /** A part whose value is unknown stays in it, as `$NAME` or `${…}`. */
  text: string;
  /** The word as it was typed, without its quotes. */
  written: string;
  /** Names the first part whose value is unknown. */
  unknown?: string;
  /** It stands for any number of names: it has a wildcard, or is a list that some command prints. */
  isGlob?: boolean;
  /** The commands whose output is in it. */
  from?: Command[];
}

export interface Command {
  /** The program's name, without its folder. */
  program: string;
  /** The program and all that follows it. */
  words: Word[];
  options: Option[];
  /** Every word that isn't the name of an option, in order. */
  arguments: Argument[];
  /** The commands whose output it is given. For a shell or an interpreter, only those whose output it runs as code. */
  fedBy: Command[];
  /** The runner, such as `npx`, `ssh` or `python`, that starts it. Plain wrappers such as `sudo` don't count. */
  runner?: string;
  /** For a git command, the branches that it pushes to, deletes or moves, and else the one that is checked out. */
  branches?: Branch[];
  /** It is a shell that reads commands from its standard input. */
  isInteractiveShell?: boolean;
}

export interface Option {
  /** One spelling for all: `--no-verify` for the `-n` of `git commit`, `--dry-run` for every form of a dry run. */
  name: string;
  /** The spelling that was typed. */
  written: string;
  value?: Word;
}

export interface Argument extends Word {
  kind: "subcommand" | "operand" | "option value";
}

export type PathAccess = "read" | "write" | "delete";

export interface PathUse {
  access: PathAccess;
  /** Absolute, unless it starts with `~` (the home folder is unknown) or `$` (where it starts is unknown). */
  path: string;
  /** Everything under it is included. */
  isRecursive: boolean;
  isGlob: boolean;
  /** It is in a container, under a folder such as `/app` where the project is usually mounted or copied. */
  mayBeInProject?: boolean;
}

/** A branch by name, or `*` for all of them. If the branch is unknown, `missingFact` says what is needed to tell. */
export type Branch = { name: string } | { missingFact: string };

export interface SqlStatement {
  /** The statement without comments, and with single spaces. */
  text: string;
  /** `text` with its quoted values emptied. */
  code: string;
}

/** Stands in a word for text that can't be known and has no short name. */
export const unknownText = `\${…}`;

/** A word whose whole text is known. */
export function literal(text: string): Word {
  return { text, written: text };
}

import type { Function as FunctionNode } from "unbash";
import type { Collector } from "@/lib/core/meaning/collector";
import { type Branch, literal, type Word } from "@/lib/core/meaning/meaning";
import { isWithin, resolvePath, unknownProject, withHome } from "@/lib/core/meaning/paths";

/** No system has a longer path. */
const longestPath = 4096;

/** The state of one shell as a command is read. A subshell is a child, whose changes its parent never sees. */
export class ShellState {
  cwd: string;
  /** Undefined when it is known that no branch is checked out. */
  branch: Branch | undefined;
  /** See `Command.runner`. */
  runner?: string;
  /** It is on another machine or in a container, where the facts about this machine don't hold. */
  isRemote: boolean;
  isInContainer: boolean;
  /** Undefined marks a variable whose value is unknown here, whatever it is in the parent. */
  private readonly variables = new Map<string, Word[] | undefined>();
  private readonly functions = new Map<string, FunctionNode>();

  constructor(
    readonly collector: Collector,
    private readonly parent?: ShellState,
  ) {
    const { cwd = unknownProject, branch } = collector.facts;
    const checkedOut =
      branch === undefined ? { missingFact: "which branch is checked out" } : branch && { name: branch };
    this.cwd = parent?.cwd ?? cwd;
    this.branch = parent ? parent.branch : checkedOut || undefined;
    this.runner = parent?.runner;
    this.isRemote = parent?.isRemote ?? false;
    this.isInContainer = parent?.isInContainer ?? false;
  }

  get home(): string | undefined {
    return this.isRemote ? undefined : this.collector.facts.home;
  }

  child(): ShellState {
    return new ShellState(this.collector, this);
  }

  /** A shell on another machine or in a container. It inherits nothing but its runner. */
  remote(): ShellState {
    const scope = new ShellState(this.collector);
    return Object.assign(scope, {
      cwd: "$REMOTE",
      branch: { missingFact: "which branch is checked out there" },
      isRemote: true,
    });
  }

  /** A variable's value, or undefined if unknown. It is a list, since arrays and `$@` hold several words. */
  get(name: string): Word[] | undefined {
    if (name === "PWD") return [{ ...literal(this.cwd), ...(/^[$~]/.test(this.cwd) && { unknown: "`$PWD`" }) }];
    if (this.variables.has(name)) return this.variables.get(name);
    if (this.parent) return this.parent.get(name);
    if (name === "HOME") return [withHome(literal("~"), this.home)];
    return name === "TMPDIR" ? [literal("/tmp")] : undefined;
  }

  set(name: string, value: Word[] | undefined): void {
    this.variables.set(name, value);
  }

  /** Sets `$1` to `$9`, and `$@`. */
  setArguments(words: Word[] | undefined): void {
    for (const name of ["@", "*"]) this.set(name, words);
    for (let number = 1; number <= 9; number++) this.set(String(number), words?.slice(number - 1, number));
  }

  define(node: FunctionNode): void {
    this.functions.set(node.name.value, node);
  }

  functionNamed(name: string): FunctionNode | undefined {
    return this.functions.get(name) ?? this.parent?.functionNamed(name);
  }

  enter(folder: Word): void {
    this.collector.spend(this.cwd.length + folder.text.length);
    if (folder.unknown) this.collector.addUnknown(folder.unknown);
    const { project = unknownProject } = this.collector.facts;
    const path = resolvePath(this.cwd, folder);
    this.set("OLDPWD", this.get("PWD"));
    this.cwd = path.length > longestPath ? "$PWD" : path;
    if (!isWithin(project, this.cwd)) this.branch = { missingFact: "which branch is checked out outside the project" };
  }

  /**
   * Merges a child scope that may or may not have run, such as one side of an `if`. Whatever it changed becomes
   * unknown.
   */
  forgetChangesOf(child: ShellState): void {
    for (const name of child.variables.keys()) this.set(name, undefined);
    for (const node of child.functions.values()) this.define(node);
    if (child.branch !== this.branch) this.branch = { missingFact: "which branch the command ends up on" };
    if (child.cwd === this.cwd) return;
    this.cwd = "$PWD";
    this.collector.addUnknown("which folder the command is in, after a `cd` that may not run");
  }
}

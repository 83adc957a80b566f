import type { Branch, Command, MachineFacts, Meaning, PathAccess, PathUse, SqlStatement, Word } from "./meaning";
import { hasFileExtension, resolvePath } from "./paths";
import { statementsIn } from "./sql";

const streams = /^\/dev\/(null|zero|u?random|tty|std(in|out|err)|(fd|tcp|udp)\/.+)$/;
const projectInContainer = /^\/(app|src|code|workspace|usr\/src\/app|var\/www\/html)\/[^*]/;
const mostUnknowns = 20;

/** Where a command runs. */
interface Location {
  cwd: string;
  isInContainer?: boolean;
}

/** Thrown to stop analysing a command that has exceeded the limit on work. */
export class TooCostly extends Error {}

/** Gathers what one call does while it is read, and keeps that work in proportion to the call's size. */
export class Collector {
  readonly commands: Command[] = [];
  /** The branch that was checked out at each git command. */
  readonly checkedOut: Branch[] = [];
  /** What the call itself has written to each file, for a later part of it that runs or prints that file. */
  readonly contents = new Map<string, Word[]>();
  isComplete = true;
  private readonly paths = new Map<string, PathUse>();
  private readonly sql: SqlStatement[] = [];
  private readonly unknown = new Set<string>();
  private workLeft = 200_000;

  constructor(readonly facts: MachineFacts) {}

  /** The call's own text raises the limit on work. Expanded text, and text that is read twice, only count against it. */
  allowFor(text: string): void {
    this.workLeft += 24 * text.length;
  }

  /**
   * Counts work against the limit. Every copy of a text counts, since `a=$a$a` doubles a value and `eval "$(eval …)"`
   * is read twice at each level.
   */
  spend(characters: number): void {
    this.workLeft -= characters;
    if (this.workLeft < 0) throw new TooCostly();
  }

  addPath(access: PathAccess, word: Word, { cwd, isInContainer }: Location, mayRecurse = false): void {
    if (word.text === "" || word.text === "-") return;
    this.spend(cwd.length + word.text.length);
    const path = resolvePath(cwd, word);
    if (streams.test(path)) return;
    if (word.unknown) this.addUnknown(word.unknown);
    // `rm -rf node_modules package-lock.json` takes one folder and one file.
    const isRecursive = mayRecurse && !hasFileExtension(path);
    const { links = {} } = this.facts;
    const real = Object.hasOwn(links, path) ? links[path] : undefined;
    const mayBeInProject = isInContainer && projectInContainer.test(path);
    if (mayBeInProject) this.addUnknown("which of the container's files are the project's");
    for (const each of real ? [path, real] : [path]) {
      const use = {
        access,
        path: each,
        isRecursive,
        isGlob: Boolean(word.isGlob),
        ...(mayBeInProject && { mayBeInProject }),
      };
      this.paths.set(`${access} ${isRecursive} ${Boolean(mayBeInProject)} ${each}`, use);
    }
  }

  addSql({ text, unknown }: Word): void {
    this.spend(text.length);
    if (unknown) this.addUnknown(unknown);
    for (const statement of statementsIn(text)) this.sql.push(statement);
  }

  addUnknown(phrase: string): void {
    if (this.unknown.size < mostUnknowns) this.unknown.add(phrase);
  }

  /** `branch` is the one that is checked out when the call ends. */
  finish(branch: Branch | undefined): Meaning {
    const { commands, sql, isComplete, facts } = this;
    const pushes = commands.filter((command) => command.branches && isPush(command));
    const checkedOut = this.checkedOut.length > 0 || !branch ? this.checkedOut : [branch];
    const all = pushes.length > 0 ? pushes.flatMap((command) => command.branches ?? []) : checkedOut;
    const branches = [
      ...new Map(all.map((each) => ["name" in each ? each.name : ` ${each.missingFact}`, each])).values(),
    ];
    const unread = isComplete ? [] : ["the rest of the command, which is too deep or too long to read"];
    const unknown = [...unread, ...this.unknown];
    return { commands, paths: [...this.paths.values()], branches, sql, unknown, isComplete, facts };
  }
}

function isPush(command: Command): boolean {
  return command.arguments.some(({ kind, text }) => kind === "subcommand" && text === "push");
}

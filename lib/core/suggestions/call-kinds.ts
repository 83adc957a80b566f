import { everyTool } from "@/lib/core/catalog/modules";
import type { ToolDeclaration } from "@/lib/core/catalog/tool";
import type { JsonObject } from "@/lib/core/json";
import type { Command, Meaning } from "@/lib/core/meaning/meaning";
import { actionOf, paramRolesOf } from "@/lib/core/meaning/meaning-of";
import { canonicalProgramName, findProgram } from "@/lib/core/meaning/programs/known-programs";
import { interpreters } from "@/lib/core/meaning/programs/tables/interpreters";
import { shellNames } from "@/lib/core/meaning/programs/tables/wrappers";

const words = (text: string) => new Set(text.split(/,\s+/));

const preparations = words("cd, pushd, export, set, source, ., true");
const taskRunners = words("make, just, task, rake, cargo, go, gradle, gradlew, mvn, dotnet, mix, deno, bun, tox");
const codeRunners = new Set([...shellNames, ...Object.keys(interpreters).flatMap((names) => names.split(" "))]);
const readingCommands = words(`ls, cat, head, tail, grep, rg, find, pwd, wc, which, tree, stat, file, du, df, ps, diff,
  git status, git diff, git log, git show, git blame, git grep`);
const readingTools = new Set(everyTool.filter(({ effect }) => effect === "none").map(({ id }) => id));
const readingName = /(^|_)(get|list|search|read|find|fetch|view|query|describe|grep|glob|ls|head)(_|$)/;
const checkName =
  /(^|[^a-z])(tests?|checks?|typecheck|verify|validate|build|\w*lint|tsc|pytest|unittest|vitest|jest|mocha|rspec|phpunit|mypy|pyright|ruff|flake8|biome|clippy|vet|tox|rubocop|diagnostics)([^a-z]|$)/;
const plainWord = /^[\w./][\w./:-]*$/;

/** What a command line runs, each as a program with its subcommand or task: `git commit`, `npm run lint`, `ls`. */
export function commandNamesOf({ commands }: Meaning): string[] {
  const names = commands.slice(0, 20).flatMap((command) => nameOf(command) ?? []);
  return [...new Set(names)];
}

function nameOf({ program, arguments: args }: Command): string | undefined {
  if (preparations.has(program) || !plainWord.test(program)) return undefined;
  const subcommands = args.filter(({ kind }) => kind === "subcommand").map(({ text }) => text);
  // What a wrapper such as `sudo` runs is listed after it.
  if (subcommands.length === 0 && findProgram(program)?.wraps) return undefined;
  const takesTask =
    subcommands.length > 0 ? subcommands.at(-1) === "run" : taskRunners.has(program) || runsCode(program);
  const operand = args.find(({ kind }) => kind === "operand")?.text ?? "";
  const isNamed = takesTask || (subcommands.length === 0 && findProgram(program)?.subcommands !== undefined);
  return [program, ...subcommands, ...(isNamed && plainWord.test(operand) ? [operand] : [])].join(" ");
}

/**
 * A command line's main command: the last that does more than read or print, such as `git commit` in `git add . && git
 * commit`.
 */
export function mainCommandOf(commands: string[]): string {
  return commands.findLast((name) => !readingCommands.has(name) && name !== "echo") ?? commands[0] ?? "";
}

/** Whether a command is a shell or an interpreter, which runs its argument as code. */
export function runsCode(command: string): boolean {
  return codeRunners.has(canonicalProgramName(command.split(" ", 1)[0] ?? ""));
}

/** Whether a call only reads. A tool that isn't declared read-only is judged by its name. */
export function onlyReads(tool: ToolDeclaration, params: JsonObject, commands: string[]): boolean {
  if (commands.length > 0) {
    return commands.every((name) => readingCommands.has(name)) && !/(?<![2&])>/.test(String(params.command));
  }
  return readingTools.has(tool.id) || readingName.test(actionOf(tool.id));
}

export function changesFiles(tool: ToolDeclaration, params: JsonObject): boolean {
  return Object.values(paramRolesOf({ tool, params })).some((role) => ["write", "delete", "patch"].includes(role));
}

/** Whether a command or a tool is named like a test, a linter or a build. The shell's own `test` is none of these. */
export function isCheck(name: { command: string } | { tool: string }): boolean {
  return "tool" in name ? checkName.test(actionOf(name.tool)) : name.command !== "test" && checkName.test(name.command);
}

import { limits } from "@/lib/core/limits";
import { TooCostly } from "@/lib/core/meaning/collector";
import { type Command, literal, unknownText, type Word } from "@/lib/core/meaning/meaning";
import type { ShellState } from "@/lib/core/meaning/shell/shell-state";
import { looksLikeSql } from "@/lib/core/meaning/sql";
import { excerpt } from "@/lib/core/text";
import { contentOf, type Invocation, joinWords, type Shell, scopeOfRunner, sourcesOf } from "./invocation";
import { findProgram, programName } from "./known-programs";
import { matchableParts, type ParsedArguments, parseArguments } from "./parse-arguments";
import type { ArgumentRole, Program, Wrapping } from "./program";

interface Caller {
  shell: Shell;
  scope: ShellState;
  input: Word[] | undefined;
  depth: number;
}

/** Records one command and what its entry in the tables says that it does. It gives what the command prints. */
export function readProgram(words: Word[], caller: Caller): Word[] {
  const { input = [], scope, depth } = caller;
  const { collector } = scope;
  const [name, ...args] = words;
  if (!name) return [];
  if (collector.commands.length >= limits.commandCount) throw new TooCostly();
  if (depth > limits.commandDepth) {
    collector.isComplete = false;
    return [];
  }
  const given = [...input, ...words];
  const fedBy = sourcesOf(given);
  collector.spend(given.length + fedBy.length + words.reduce((size, { text }) => size + text.length, 0) / 4);

  const program = programName(name.text);
  const known = name.unknown && program.includes("$") ? undefined : findProgram(program);
  const parsed = parseArguments(known ?? {}, args);
  const { options, arguments: all } = matchableParts(parsed);
  const command: Command = { program, words, options, arguments: all, fedBy, runner: scope.runner };
  collector.commands.push(command);

  const printed = known ? follow(invocationOf(command, parsed, caller), parsed) : noteUnknown(command, name, scope);
  const from = [command];
  if (!printed)
    return [{ text: unknownText, written: unknownText, unknown: `what \`${excerpt(program)}\` prints`, from }];
  // What a wrapper prints comes from the command that it wraps.
  return parsed.entry.wraps
    ? printed
    : printed.map(({ text, written, unknown, isGlob }) => ({ text, written, unknown, isGlob, from }));
}

function noteUnknown({ words }: Command, name: Word, { collector }: ShellState): undefined {
  // An agent sometimes types SQL straight into the shell.
  const line = joinWords(words);
  if (looksLikeSql(line.text)) collector.addSql(line);
  collector.addUnknown(
    name.unknown ? `which program runs, which is ${name.unknown}` : `what \`${excerpt(name.text)}\` does`,
  );
}

function follow(invocation: Invocation, { entry, options }: ParsedArguments): Word[] | undefined {
  const { input, scope } = invocation;
  const files = operandsByRole(invocation, entry, options);
  for (const { role, value } of [...options, ...files]) if (role && value) applyRole(role, value, invocation);
  if (entry.readsSql && input) scope.collector.addSql(joinWords(input, "\n"));

  const printed = entry.follow?.(invocation);
  if (printed) return printed;
  if (entry.wraps) return runWrapped(invocation, entry.wraps);
  if (!entry.printsInput) return undefined;
  const read = files.filter(({ role, value }) => role === "read" && value.text !== "-");
  return read.length > 0 ? read.flatMap(({ value }) => contentOf(value, scope)) : input;
}

function operandsByRole({ operands, has }: Invocation, entry: Program, options: ParsedArguments["options"]) {
  const hasPattern = options.some(({ role }) => role === "pattern" || role === "patternfile");
  const roles = (entry.operands ?? []).filter((role) => role !== "pattern" || !hasPattern);
  const needsRecursion = !entry.isRecursive && entry.options?.includes("--recursive") && !has("--recursive");
  const takesDefault = entry.defaultPath && operands.length === roles.length - 1 && !needsRecursion;
  const all = takesDefault ? [...operands, literal(entry.defaultPath ?? "")] : operands;
  return all.map((value, index) => ({ role: roles[Math.min(index, roles.length - 1)], value }));
}

function applyRole(role: ArgumentRole, value: Word, invocation: Invocation): void {
  const { use, scope } = invocation;
  if (role === "read" || role === "write" || role === "delete") use(role, value);
  if (role === "patternfile" || role === "sqlfile") use("read", value, false);
  if (role === "sqlfile") scope.collector.addSql(joinWords(contentOf(value, scope), "\n"));
  if (role === "sql") scope.collector.addSql(value);
  if (role === "script") invocation.runScript(value, { scope: scopeOfRunner(invocation) });
}

function runWrapped(invocation: Invocation, { joins, isRemote, isInContainer, isPlain }: Wrapping): Word[] | undefined {
  const { rest, input } = invocation;
  const scope = isPlain ? invocation.scope.child() : scopeOfRunner(invocation, isRemote);
  if (isInContainer) scope.isInContainer = true;
  // With no command, `ssh host` runs its standard input.
  if (rest.length === 0) return joins && isRemote && input ? invocation.run([literal("sh")], { scope }) : undefined;
  if (joins) return invocation.runScript(joinWords(rest), { scope });
  // `env` and `sudo` take variables before the command.
  const start = rest.findIndex(({ text }) => !/^(\w+=|-$)/.test(text));
  for (const word of rest.slice(0, Math.max(start, 0))) {
    const [name = ""] = word.text.split("=", 1);
    scope.set(name, [{ ...word, text: word.text.slice(name.length + 1) }]);
  }
  return start < 0 ? undefined : invocation.run(rest.slice(start), { scope });
}

function invocationOf(
  command: Command,
  parsed: ParsedArguments,
  { shell, input, depth, ...caller }: Caller,
): Invocation {
  const { entry, options, rest } = parsed;
  const folders = options.flatMap(({ role, value }) => (role === "cwd" && value ? [value] : []));
  const scope = folders.length > 0 ? caller.scope.child() : caller.scope;
  for (const folder of folders) scope.enter(folder);

  const names = new Set(options.map(({ name }) => name));
  const changesNothing = names.has("--dry-run") || names.has("--help");
  return {
    command,
    operands: parsed.arguments.filter(({ kind }) => kind === "operand"),
    rest,
    input,
    scope,
    has: (...wanted) => wanted.some((name) => names.has(name)),
    valuesOf: (...wanted) => options.flatMap(({ name, value }) => (value && wanted.includes(name) ? [value] : [])),
    imply(name) {
      if (!names.has(name)) command.options.push({ name, written: name });
      names.add(name);
    },
    use(access, path, isRecursive = entry.isRecursive || names.has("--recursive")) {
      if (access === "read" || !changesNothing) scope.collector.addPath(access, path, scope, isRecursive);
    },
    run(words, { scope: inner = scope.child(), isDetached } = {}) {
      return readProgram(words, { shell, scope: inner, input: isDetached ? undefined : input, depth: depth + 1 });
    },
    runScript({ text, unknown }, { scope: inner = scope.child(), isDetached } = {}) {
      if (unknown)
        scope.collector.addUnknown(`all that \`${excerpt(command.program)}\` runs, which depends on ${unknown}`);
      return text === unknownText ? [] : shell.runScript(text, inner, isDetached ? undefined : input, depth + 1);
    },
  };
}

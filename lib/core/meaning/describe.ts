import { excerpt } from "@/lib/core/text";
import type { Command, Meaning, PathAccess, PathUse } from "./meaning";
import { unknownProject } from "./paths";

const mostOfEach = 12;
const verbs: Record<PathAccess, string> = { read: "reads", write: "writes", delete: "deletes" };

/** What a call does, in phrases such as "runs `git push` with `--force` on `main`". Backticks mark literal text. */
export function describeMeaning({ commands, paths, sql }: Meaning): string[] {
  return [
    ...firstFew(commands, describeCommand, "commands"),
    ...firstFew(paths, describePath, "paths"),
    ...firstFew(sql, ({ text }) => `sends the SQL ${code(text)}`, "statements"),
  ];
}

/** How Sluice read a call, as a dry run and a trace show it. */
export interface CallReading {
  does: string[];
  /** What could not be worked out. */
  unknown: string[];
}

/** Describes a call's meaning for display. Undefined for a call that runs no command and uses no path or SQL. */
export function readingOf(meaning: Meaning): CallReading | undefined {
  const reading = { does: describeMeaning(meaning), unknown: meaning.unknown };
  return reading.does.length + reading.unknown.length > 0 ? reading : undefined;
}

export function describeCommand({ program, arguments: args, options, branches: targets = [], fedBy }: Command): string {
  const subcommands = args.filter(({ kind }) => kind === "subcommand").map(({ text }) => text);
  const names = [...new Set(options.map(({ name }) => name))].slice(0, mostOfEach);
  const branches = (subcommands[0] === "push" ? targets : []).map((branch) =>
    "missingFact" in branch ? "a branch that isn't known" : branch.name === "*" ? "every branch" : code(branch.name),
  );
  const sources = [...new Set(fedBy.map((source) => source.program))].slice(0, mostOfEach);
  return [
    `runs ${code([program, ...subcommands].join(" "))}`,
    names.length > 0 && `with ${names.map(code).join(", ")}`,
    branches.length > 0 && `on ${branches.slice(0, mostOfEach).join(", ")}`,
    sources.length > 0 && `fed by ${sources.map(code).join(", ")}`,
  ]
    .filter(Boolean)
    .join(" ");
}

export function describePath({ access, path, isRecursive }: PathUse): string {
  const shown = path.startsWith(unknownProject) ? `.${path.slice(unknownProject.length)}` : path;
  return `${verbs[access]} ${code(shown)}${isRecursive ? " and all that is in it" : ""}`;
}

function firstFew<Item>(items: Item[], describe: (item: Item) => string, noun: string): string[] {
  const more = items.length - mostOfEach;
  return [...new Set(items.slice(0, mostOfEach).map(describe)), ...(more > 0 ? [`and ${more} more ${noun}`] : [])];
}

function code(text: string): string {
  return `\`${excerpt(text).replaceAll("`", "'")}\``;
}

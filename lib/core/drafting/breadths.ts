import { dirname } from "pathe";
import { RE2JS } from "re2js";
import { splitMcpId } from "@/lib/core/catalog/mcp-servers";
import { asText, type Json, type JsonObject, jsonText } from "@/lib/core/json";
import { limits } from "@/lib/core/limits";
import { commandPattern } from "@/lib/core/meaning/match/command-pattern";
import { problemWithPathPattern } from "@/lib/core/meaning/match/path-pattern";
import type { Command, Meaning, PathAccess, PathUse } from "@/lib/core/meaning/meaning";
import { meaningOf, paramRolesOf } from "@/lib/core/meaning/meaning-of";
import { baseName, isWithin, unknownProject } from "@/lib/core/meaning/paths";
import { toolIs } from "@/lib/core/spec/graph/hook-gestures";
import { type Condition, conditionSchema } from "@/lib/core/spec/hooks/conditions";
import { excerpt } from "@/lib/core/text";
import { firesOn, type JudgedCall } from "./judged-call";

/** How much a rule that is drafted from a call covers: just that call, its command, its path or its whole tool. */
export type Breadth = {
  /** Such as `exact`, `command:npm publish`, `write:./src/**` or `tool`. */
  id: string;
  /** Follows "Block" or "Ask before". Backticks mark literal text. */
  label: string;
  /** A few words for a hook's id. */
  topic: string;
  /** The hook's condition, as it is written in an app file. */
  condition: JsonObject;
} & (
  | { kind: "exact" | "tool" }
  | { kind: "command"; pattern: string; hasSubcommand: boolean }
  | { kind: "path"; pattern: string; access: PathAccess }
);

const mostOfEach = 3;
const mostValues = 12;
const plainWord = /^-{0,2}\w[\w.:@+-]*$/;
/**
 * Programs that only set up another command or filter its output. A rule names one only if the call runs nothing else.
 */
const incidental = new Set(
  "cd echo printf true export set env sudo time timeout bash sh cat head tail grep wc".split(" "),
);
/** Commands whose next word says what they do, as `merge` does in `gh pr merge`. */
const takesTask =
  /^(.* run|(gh|aws|az|gcloud) \S+|git (stash|reflog|remote|submodule|worktree)|(docker|podman) (compose|container|image|volume|network|system))$/;

/** The breadths that a rule about this call could have: exactly this call, its commands, its paths, and its tool. */
export function breadthsOf(call: JudgedCall): Breadth[] {
  const meaning = meaningOf(call, call.state.facts);
  const { id } = call.tool;
  const all: Breadth[] = [
    ...exactly(call, meaning),
    ...mainCommandsOf(meaning).flatMap((command) => commandBreadths(command, meaning)),
    ...mainPathsOf(meaning).flatMap((use) => pathBreadths(use, meaning)),
    { kind: "tool", id: "tool", label: `any call to ${code(id)}`, topic: id, condition: toolIs(call.tool) },
  ];
  const distinct = [...new Map(all.map((breadth) => [breadth.id, breadth])).values()];
  // A name can hold characters that no pattern can.
  return distinct.filter(({ condition }) => firesOn(readCondition(condition), call));
}

/** Reads a condition that was written here, where one pattern may stand in place of a list. */
export function readCondition(written: JsonObject): Condition {
  const listed = (value: Json, key = ""): Json => {
    if (typeof value === "string") return key === "match" || key === "except" ? [value] : value;
    if (Array.isArray(value)) return value.map((item) => listed(item));
    if (typeof value !== "object" || value === null) return value;
    return Object.fromEntries(Object.entries(value).map(([name, inner]) => [name, listed(inner, name)]));
  };
  return conditionSchema.parse(listed(written));
}

/** The first few commands that a call is run for, without helpers such as `cd` unless it runs nothing else. */
export function mainCommandsOf({ commands }: Meaning): Command[] {
  const named = commands.filter(({ program }) => plainWord.test(program));
  const main = named.filter(({ program }) => !incidental.has(program));
  return (main.length > 0 ? main : named).slice(0, mostOfEach);
}

/** Deletes come first, then writes. Reads count only when the call changes nothing. */
function mainPathsOf({ paths }: Meaning): PathUse[] {
  const known = paths.filter(({ path }) => !path.includes("$") && !path.startsWith("/dev/"));
  const of = (access: PathAccess) => known.filter((use) => use.access === access);
  const changed = [...of("delete"), ...of("write")];
  return (changed.length > 0 ? changed : of("read")).slice(0, mostOfEach);
}

/**
 * The breadth of exactly this call. A file tool has none, since a rule on its path is more useful than one on its
 * content.
 */
function exactly(call: JudgedCall, meaning: Meaning): Breadth[] {
  const { tool, params } = call;
  // What an MCP tool's parameters stand for is only a guess, so all of them count.
  const isMcpTool = splitMcpId(tool.id) !== undefined;
  const [name] = Object.entries(isMcpTool ? {} : paramRolesOf(call)).find(([, role]) => role === "command") ?? [];
  const command = name === undefined ? undefined : params[name];
  if (command === undefined && meaning.paths.length > 0 && !isMcpTool) return [];
  const isCommand = name !== undefined && command !== undefined;
  const compared = isCommand ? { [name]: command } : params;
  const values = Object.entries(compared).flatMap(([key, value]) => comparisons([key], value));
  if (values.length === 0 || values.length > mostValues || jsonText(compared).length > limits.exactRuleCharacters)
    return [];
  if (values.includes(undefined)) return [];

  const conditions = [...(isCommand ? [] : [toolIs(call.tool)]), ...values.filter((value) => value !== undefined)];
  const [only] = conditions;
  const [main] = mainCommandsOf(meaning);
  return [
    {
      kind: "exact",
      id: "exact",
      label: isCommand ? `this exact command, ${code(asText(command))}` : `${code(tool.id)} with these arguments`,
      topic: (isCommand && main && namesOf(main, meaning).join(" ")) || tool.id,
      condition: only && conditions.length === 1 ? only : { type: "all_of", conditions },
    },
  ];
}

/** Conditions that hold for just this value. An item is undefined where no dotted path can name a key. */
function comparisons(path: string[], value: Json): (JsonObject | undefined)[] {
  if (path.some((key) => !/^[^.[\]{}]+$/.test(key))) return [undefined];
  const matches = (keys: string[], pattern: string) => ({ type: "param_matches", param: keys.join("."), pattern });
  if (typeof value !== "object" || value === null) return [matches(path, `^${quote(asText(value ?? ""))}$`)];
  const inner = Object.entries(value).flatMap(([key, item]) => comparisons([...path, key], item));
  if (!Array.isArray(value)) return inner;
  return [...inner, { type: "not", condition: matches([...path, String(value.length)], "^") }];
}

function quote(text: string): string {
  return RE2JS.quote(text).replaceAll("\n", "\\n").replaceAll("\r", "\\r").replaceAll("\t", "\\t");
}

/** The program and the words that say what it is to do, such as `git push` or `npm run deploy`. */
function namesOf({ program, arguments: args }: Command, { paths }: Meaning): string[] {
  const textsOf = (wanted: string) => args.filter(({ kind }) => kind === wanted).map(({ text }) => text);
  const names = [program, ...textsOf("subcommand")];
  // The tables list neither every program's subcommands nor a project's scripts.
  for (const operand of textsOf("operand")) {
    const takesName = names.length === 1 ? !incidental.has(program) : takesTask.test(names.join(" "));
    if (!takesName || !/^[a-z][\w:-]*$/.test(operand) || paths.some(({ path }) => baseName(path) === operand)) break;
    names.push(operand);
  }
  return names;
}

/** From narrow to wide, such as `git push --force`, `git push` and `git`. */
function commandBreadths(command: Command, meaning: Meaning): Breadth[] {
  const names = namesOf(command, meaning);
  const flags = new Set(command.options.filter(({ value }) => !value).map(({ name }) => name));
  return [[...names, ...flags], names, [command.program]].flatMap((words): Breadth[] => {
    const pattern = words.join(" ");
    if (!words.every((word) => plainWord.test(word)) || commandPattern(pattern).problem) return [];
    const hasSubcommand = names.length > 1 && words.length > 1;
    const condition = { type: "command_matches", match: pattern };
    const [id, label] = [`command:${pattern}`, `any ${code(pattern)}`];
    return [{ kind: "command", id, label, topic: pattern, pattern, hasSubcommand, condition }];
  });
}

const doing: Record<PathAccess, string> = { read: "reading", write: "writing", delete: "deleting" };

/** The path itself, and the folder that it is in. */
function pathBreadths({ access, path, isRecursive, isGlob }: PathUse, { facts }: Meaning): Breadth[] {
  const { project = unknownProject, home } = facts;
  function shown(whole: string): string {
    if (project !== "/" && isWithin(project, whole)) return `.${whole.slice(project.length)}`;
    return home && isWithin(home, whole) ? `~${whole.slice(home.length)}` : whole;
  }
  const glob = (text: string) => (isGlob ? text : text.replace(/[*?]/g, "[$&]")).replace(/[{}]/g, "\\$&");
  const breadth = (pattern: string, label: string, name: string): Breadth[] => {
    if (problemWithPathPattern(pattern)) return [];
    const condition = { type: "path_matches", access, match: pattern };
    return [
      { kind: "path", id: `${access}:${pattern}`, pattern, access, label, topic: `${access} ${name}`, condition },
    ];
  };
  const under = (folder: string) => {
    const isProject = folder === project;
    const place = isProject ? "in the project" : `under ${code(shown(folder))}`;
    const name = isProject ? "project" : baseName(folder);
    return folder === "/" ? [] : breadth(`${glob(shown(folder))}/**`, `any ${access} ${place}`, name);
  };
  const own =
    isRecursive && !isGlob
      ? under(path)
      : breadth(glob(shown(path)), `${doing[access]} ${code(shown(path))}`, baseName(path));
  return path === project ? own : [...own, ...under(dirname(path))];
}

function code(text: string): string {
  return `\`${excerpt(text.trim().replace(/\s+/g, " "), 60).replaceAll("`", "'")}\``;
}

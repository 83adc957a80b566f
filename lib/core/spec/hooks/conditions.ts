import { z } from "zod";
import { field } from "@/lib/core/spec/field";
import { withSpellings } from "@/lib/core/spec/spelling";
import { resultEvents, toolEvents } from "./events";

function condition<Type extends string, Shape extends z.ZodRawShape>(type: Type, meta: z.GlobalMeta, shape: Shape) {
  return z.strictObject({ type: z.literal(type), ...shape }).meta(meta);
}

const count = z.int().min(0);
const patterns = z.array(z.string().min(1));
const pattern = field(
  "Pattern",
  "A regular expression (RE2). Start it with `(?i)` to ignore case.",
  z.string().min(1),
  {
    holds: "pattern",
  },
);

const tests = [
  condition("always", { title: "Always", description: "Holds every time." }, {}),
  condition("never", { title: "Never", description: "Never holds." }, {}),
  condition(
    "tool_name",
    {
      title: "Tool is",
      description: "The call is to one of these tools.",
      aliases: ["tool_match"],
      events: toolEvents,
    },
    {
      match: field(
        "Tools",
        "Full ids, bare actions or short names, in any letter case. `*` stands for anything and `|` for or.",
        z.array(z.string().min(1)).min(1),
        { aliases: ["tools"], holds: "tool-pattern" },
      ),
    },
  ),
  condition(
    "tool_failed",
    { title: "Tool failed", description: "The call did not succeed.", events: resultEvents },
    {},
  ),
  condition(
    "param_matches",
    {
      title: "Parameter matches",
      description: "A pattern is found in one of the call's parameters.",
      events: toolEvents,
    },
    { param: field("Parameter", "Its name, or a dotted path into it.", z.string().min(1)), pattern },
  ),
  condition(
    "result_matches",
    { title: "Result matches", description: "A pattern is found in the call's result.", events: resultEvents },
    {
      path: field("Path", "A dotted path such as `stdout`. Leave it out to search all of it.", z.string().optional()),
      pattern,
    },
  ),
  condition(
    "command_matches",
    {
      title: "Command runs",
      description: "The call runs this program with at least these options and arguments, by whatever tool or wrapper.",
      events: toolEvents,
    },
    {
      match: field(
        "Commands",
        "Such as `rm -rf` or `git push --force`. Options may come in any order and spelling, and `*` stands for any part of a word.",
        patterns.min(1),
        { aliases: ["command", "pattern"], holds: "command-pattern" },
      ),
      except: field("Except", "Commands to leave out, such as `* --dry-run`.", patterns.optional(), {
        holds: "command-pattern",
      }),
      branch: field(
        "On branches",
        "Only a git command that acts on one of these counts: a push to it, or another while it is checked out.",
        patterns.optional(),
        { holds: "branch-pattern" },
      ),
      param: field(
        "Parameter",
        "Another parameter to read as a command. With `command`, all that the tool runs is read.",
        z.string().default("command"),
      ),
    },
  ),
  condition(
    "path_matches",
    {
      title: "Path is used",
      description: "A command, a file tool or a patch uses a path for which all of these hold.",
      events: toolEvents,
    },
    {
      access: field(
        "Access",
        "What the call does to the path. `write` includes deleting.",
        z.enum(["read", "write", "delete", "any"]).default("any"),
      ),
      match: field(
        "Paths",
        "Globs such as `**/.env*`, `~/.ssh/**` or `src/**`. A lone name is that name in any folder. Left out, any path.",
        patterns.optional(),
        { holds: "path-pattern" },
      ),
      outside_project: field(
        "Outside the project",
        "True for only paths outside the project's folder, false for only those inside it.",
        z.boolean().optional(),
      ),
      except: field("Except", "Globs of paths to leave out, such as `/tmp/**`.", patterns.optional(), {
        holds: "path-pattern",
      }),
      recursive: field(
        "Whole folder",
        "True for only a folder with all that is in it, as `rm -r` takes. False for all else.",
        z.boolean().optional(),
      ),
      bulk: field(
        "Many files",
        "True for only a whole folder, a wildcard or a list that a command prints. False for all else.",
        z.boolean().optional(),
      ),
    },
  ),
  condition(
    "git_branch",
    { title: "Git branch is", description: "The branch that a push targets, or else the one that is checked out." },
    {
      match: field("Branches", "Such as `main` or `release/*`.", patterns.min(1), { holds: "branch-pattern" }),
    },
  ),
  condition(
    "sql_matches",
    {
      title: "SQL matches",
      description:
        "A pattern is found in a statement that the call gives to a database, by a tool or a client such as `psql`.",
      events: toolEvents,
    },
    {
      pattern: field(
        "Pattern",
        "A regular expression (RE2), in any letter case. Comments are ignored, and so are quoted values unless it has a `'`.",
        z.string().min(1),
        { holds: "pattern" },
      ),
      except: field(
        "Except",
        "Leaves out a statement in which this pattern is found too.",
        z.string().min(1).optional(),
        {
          holds: "pattern",
        },
      ),
    },
  ),
  condition(
    "context_pressure",
    { title: "Context is filling", description: "More than this share of the model's window is in use." },
    { threshold: field("Threshold", "From 0 to 1.", z.number().min(0).max(1).default(0.75)) },
  ),
  condition(
    "turn_count",
    { title: "Turn number", description: "It is this turn, or every so many turns." },
    {
      threshold: field(
        "Turn",
        "The turn on which it holds. With `every`, the first turn that counts.",
        count.optional(),
      ),
      every: field("Every", "Holds on each turn whose number is a multiple of this.", z.int().min(1).optional()),
    },
  ).check(({ value, issues }) => {
    if (value.threshold !== undefined || value.every !== undefined) return;
    issues.push({ code: "custom", input: value, message: "turn_count needs `threshold`, `every` or both." });
  }),
  condition(
    "tool_calls",
    { title: "Many tool calls", description: "The agent has made more than this many calls in the turn." },
    { threshold: field("More than", "A number of calls.", count.default(20)) },
  ),
  condition(
    "message_count",
    { title: "Many messages", description: "The model's view holds more than this many messages." },
    { threshold: field("More than", "A number of messages.", count.default(50)) },
  ),
  condition(
    "content_contains",
    {
      title: "Chat mentions",
      description:
        "One of the last five messages contains this, in any letter case. A gate on `turn_start` searches only the new message.",
    },
    { keyword: field("Keyword", "Plain text.", z.string().min(1)) },
  ),
  condition(
    "not_called",
    {
      title: "Call is missing",
      description: "In this turn the agent has called none of these tools and run none of these commands.",
      events: ["stop", "turn_end"],
    },
    {
      commands: field("Commands", "Such as `npm test`, as `command_matches` reads them.", patterns.optional(), {
        holds: "command-pattern",
      }),
      tools: field("Tools", "As `tool_name` reads them.", patterns.optional(), { holds: "tool-pattern" }),
      after: field(
        "After",
        "Only what follows the turn's last call to one of these tools counts. With no such call, the condition doesn't hold.",
        patterns.optional(),
        { holds: "tool-pattern" },
      ),
    },
  ).check(({ value, issues }) => {
    if (value.commands?.length || value.tools?.length) return;
    issues.push({ code: "custom", input: value, message: "not_called needs `commands`, `tools` or both." });
  }),
  condition(
    "error_type",
    {
      title: "Error is",
      description: "The model's failure has this code.",
      events: ["error", "hook_failed", "turn_end"],
    },
    {
      match: field(
        "Code",
        "`rate_limit`, `context_overflow`, `billing`, `timeout`, `auth`, `network`, `refusal`, `budget` or `internal`; or a wildcard or pattern.",
        z.string().min(1),
      ),
    },
  ),
  condition(
    "expression",
    { title: "Expression", description: "A comparison such as `turn > 5 and tool.result.exit_code != 0`." },
    {
      expr: field(
        "Expression",
        "Reads `turn`, `tools`, `messages`, `pressure`, `tokens`, `max_turns`, and `tool.…` and `session.…` paths.",
        z.string().min(1),
        { aliases: ["expression"], holds: "expression" },
      ),
    },
  ),
] as const;

export type Condition =
  | z.output<(typeof tests)[number]>
  | { type: "all_of"; conditions: Condition[] }
  | { type: "any_of"; conditions: Condition[] }
  | { type: "not"; condition: Condition };

export const conditionSchema: z.ZodType<Condition> = z.lazy(() => anyCondition);

const conditions = field(
  "Conditions",
  "Tested in order, no further than needed.",
  z.array(conditionSchema).default([]),
);

export const conditionDeclarations = [
  ...tests,
  condition("all_of", { title: "All of", description: "Every one of these holds.", aliases: ["all"] }, { conditions }),
  condition(
    "any_of",
    { title: "Any of", description: "At least one of these holds.", aliases: ["any"] },
    { conditions },
  ),
  condition(
    "not",
    { title: "Not", description: "This does not hold." },
    { condition: field("Condition", "The condition to negate.", conditionSchema) },
  ),
] as const;

const anyCondition = withSpellings(z.discriminatedUnion("type", conditionDeclarations), { noun: "condition" });

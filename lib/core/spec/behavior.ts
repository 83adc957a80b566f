import { z } from "zod";
import { untrackedNames } from "./behavior-state";
import { field } from "./field";
import { withSpellings } from "./spelling";

export const profileNames = ["dev", "coding", "research", "data", "creative", "assistant"] as const;
export type ProfileName = (typeof profileNames)[number];

const name = z.string().min(1);
const count = z.int().min(0);
const param = field("Parameter", "Its name, a dotted path into it, or `target` for the call's target.", name);

function pattern<Schema extends z.ZodType>(title: string, description: string, schema: Schema) {
  return field(title, description, schema, { holds: "pattern" });
}

function tools<Schema extends z.ZodType>(title: string, description: string, schema: Schema) {
  return field(title, description, schema, { holds: "tool-pattern" });
}

function toggle(title: string, description: string) {
  return field(title, description, z.boolean().optional());
}

const tests = {
  target_in_set: field("Target is in set", "The call's target is in this tracked set.", name.optional()),
  target_not_in_set: field("Target is not in set", "The call has a target, and this set lacks it.", name.optional()),
  target_exists_on_disk: toggle("Target exists", "The call's target is a file that exists. Before a tool only."),
  counter_gte: field(
    "Counter reaches",
    "A tracked counter is at least this high.",
    z
      .strictObject({ name: field("Counter", "Its name.", name), value: field("At least", "A number.", count) })
      .optional(),
  ),
  flag_is: field(
    "Flag is",
    "A tracked flag has this value.",
    z
      .strictObject({
        name: field("Flag", "Its name.", name),
        value: field("Value", "On or off.", z.boolean().default(true)),
      })
      .optional(),
  ),
  param_matches: field(
    "Parameter matches",
    "A pattern is found in a parameter, in any letter case.",
    z.strictObject({ param, pattern: pattern("Pattern", "A regular expression (RE2).", name) }).optional(),
  ),
  param_contains: field(
    "Parameter contains",
    "A parameter contains this text, in any letter case.",
    z.strictObject({ param, value: field("Text", "Plain text.", name) }).optional(),
  ),
  command_matches: field(
    "Command runs",
    "The call runs one of these commands, such as `rm -rf`.",
    z.array(name).min(1).optional(),
    { holds: "command-pattern" },
  ),
  except_commands: field(
    "Except",
    "Commands that `command_matches` leaves out, such as `* --dry-run`.",
    z.array(name).min(1).optional(),
    { holds: "command-pattern" },
  ),
  sql_matches: pattern(
    "SQL matches",
    "A pattern is found, in any letter case, in a statement that the call gives to a database.",
    name.optional(),
  ),
  no_text_before_tools: toggle("No text yet", "The model has written nothing in this turn."),
  first_tool_this_turn: toggle("First call", "This is the turn's first call."),
  consecutive_gte: field(
    "Calls in a row",
    "This tool has been called at least this many times in a row in the turn, this call included.",
    count.optional(),
  ),
  tool_calls_this_turn_eq: field("Calls in the turn", "The turn has run exactly this many calls.", count.optional()),
  result_has_lint_errors: toggle("Lint errors", "The result's `lint` or `diagnostics` list holds an error."),
  text_matches: pattern("Text matches", "A pattern is found in the model's text, in any letter case.", name.optional()),
};

export type RuleCondition = z.output<z.ZodObject<typeof tests>> & {
  all?: RuleCondition[];
  any?: RuleCondition[];
  not?: RuleCondition;
};

export const ruleConditionSchema: z.ZodType<RuleCondition> = z.lazy(() => ruleCondition);

const ruleCondition = z.strictObject({
  ...tests,
  all: field("All of", "Every one of these holds.", z.array(ruleConditionSchema).optional()),
  any: field("Any of", "At least one of these holds.", z.array(ruleConditionSchema).optional()),
  not: field("Not", "This does not hold.", ruleConditionSchema.optional()),
});

const moment = z.enum(["pre_tool", "post_tool", "on_text"]).default("pre_tool");
const momentHelp = "Before a call, after it, or when the model has written a reply.";

const ruleBasics = {
  trigger: tools(
    "Tools",
    "Compared on the bare action, in any letter case, so `edit` is any module's edit.",
    z.array(name).min(1).default(["*"]),
  ),
  action: field(
    "Action",
    "All three tell the model. Before a tool, `block` also refuses the call.",
    z.enum(["block", "warn", "remind"]).default("warn"),
  ),
  message: field(
    "Message",
    "What the model is told. Takes `{target}`, `{tool}`, `{turn}`, `{tool_calls_this_turn}`, " +
      "`{consecutive_same_tool}`, `{param:NAME}`, `{counter:NAME}`, `{set_count:NAME}` and `{flag:NAME}`.",
    z.string().optional(),
    { holds: "prose" },
  ),
};

export const ruleSchema = z.strictObject({
  id: field("Id", "Names the rule. It replaces a built-in rule of the same id.", name),
  description: field("Description", "How the system prompt states the rule.", z.string().optional()),
  when: field("When", momentHelp, moment),
  ...ruleBasics,
  condition: field("Condition", "Every key given must hold. Empty, it always holds.", ruleConditionSchema.default({})),
});

export type Rule = z.output<typeof ruleSchema>;

const customRule = z.strictObject({
  id: field("Id", "Names the rule; `custom_1`, `custom_2` and so on unless set.", name.optional()),
  rule: field("Rule", "How the system prompt states the rule.", z.string().optional()),
  enforce: field("When", momentHelp, moment, { aliases: ["when"] }),
  ...ruleBasics,
  condition: field(
    "Condition",
    "Every test given must hold.",
    z
      .strictObject({
        param: field("Parameter", "What `contains` and `matches` read; the call's target unless set.", name.optional()),
        contains: field("Contains", "Plain text, in any letter case.", name.optional()),
        matches: pattern("Matches", "A regular expression (RE2), in any letter case.", name.optional()),
        not_in: field("Not in set", "A tracked set that lacks the call's target.", name.optional()),
        path_matches: field("Path matches", "A glob for the call's target, such as `*.sql`.", name.optional()),
      })
      .default({}),
  ),
});

export type CustomRule = z.output<typeof customRule>;

const trackedSet = z.strictObject({
  add_on: tools("Add on", "Tools whose successful calls add to the set.", z.array(name).min(1)),
  target: field("Parameter", "The parameter whose value is added; the call's target unless set.", name.optional()),
  aliases: field("Other parameters", "Tried in order when the call lacks that one.", z.array(name).default([])),
});

const trackedCounter = z.strictObject({
  increment_on: tools("Count on", "Tools whose successful calls add one.", z.array(name).min(1)),
  reset_on: tools("Reset on", "Tools whose successful calls set it back to 0.", z.array(name).default([])),
  reset_when: field(
    "Reset when",
    "A call that sets it back to 0, even if it fails, as a run of tests may.",
    z
      .strictObject({
        tool: field("Tools", "Separated by commas.", name),
        param,
        matches: pattern("Pattern", "A regular expression (RE2), in any letter case.", name),
      })
      .optional(),
  ),
});

const trackedFlag = z.strictObject({
  set_on: tools("Set on", "Tools whose successful calls turn it on.", z.array(name).min(1)),
  unset_on: tools("Unset on", "Tools whose successful calls turn it off.", z.array(name).default([])),
});

const stateTracking = z.strictObject({
  sets: field("Sets", "Values seen so far, by the set's name.", z.record(name, trackedSet).default({})),
  counters: field("Counters", "Counts of calls, by the counter's name.", z.record(name, trackedCounter).default({})),
  flags: field("Flags", "Things that have happened, by the flag's name.", z.record(name, trackedFlag).default({})),
});

export type StateTracking = z.output<typeof stateTracking>;

const switches = z.strictObject({
  read_before_edit: toggle("Read before edit", "Warns of an edit to a file that was not read."),
  read_before_write_existing: toggle("Read before overwrite", "Warns of a write over a file that was not read."),
  search_before_read: toggle("Search before read", "Warns of reading file after file with no search."),
  no_bash_for_files: toggle("No shell for files", "Warns of `cat`, `sed` and the like in the shell."),
  no_blind_exploration: toggle("No blind exploration", "Warns of `find .`, `tree` and long listings."),
  confirm_destructive: toggle("Block destructive commands", "Blocks `rm -rf`, forced pushes, dropped tables and more."),
  plan_before_execute: toggle("Plan first", "Warns when a turn's first call comes before any written plan."),
  verify_after_edit: toggle("Verify after edit", "Reminds the model to read what it has edited."),
  test_after_changes: toggle("Test after changes", "Reminds the model to run the tests."),
  always_lint_check: toggle("Report lint errors", "Warns when a write or an edit reports lint errors."),
  delegate_complex: toggle("Delegate long work", "Reminds the model, at a turn's eighth call, to split the work."),
  delegate_large_reads: toggle("Delegate long reading", "Reminds the model after five reads with no search."),
  web_search_when_unknown: toggle("Search when unsure", "Warns when the model is unsure and has not searched."),
  max_sequential_same_tool: field(
    "Same tool in a row",
    "Warns at this many calls in a row to one tool. `true` keeps the profile's number; `false` or 0 turns it off.",
    z.union([count, z.boolean()]).optional(),
  ),
  max_blind_reads: field("Reads with no search", "How many `search_before_read` allows.", count.optional()),
  changes_before_test_reminder: field("Untested changes", "How many trigger `test_after_changes`.", count.optional()),
  verbosity: field(
    "Verbosity",
    "Asks in the system prompt for answers of this length.",
    z.enum(["minimal", "concise", "normal", "detailed"]).optional(),
  ),
  autonomy: field(
    "Autonomy",
    "Says in the system prompt how much the model may decide without asking.",
    z.enum(["low", "medium", "high"]).optional(),
  ),
});

const behavior = z.strictObject({
  profile: field("Profile", "A ready-made choice of built-in rules.", z.enum(profileNames).optional()),
  rules: field("Built-in rules", "Switches and thresholds, over those of the profile.", switches.default({})),
  rule_definitions: field("Your rules", "Rules of your own.", z.array(ruleSchema).default([])),
  custom: field("Short rules", "Rules of your own, in an older and shorter form.", z.array(customRule).default([])),
  state_tracking: field(
    "Tracked state",
    "What rules remember in a session. Each entry is added to the built-in ones, or replaces that of its name.",
    stateTracking.optional(),
  ),
});

export type Behavior = z.output<typeof behavior>;

const checked = behavior.superRefine(
  (value, context) => {
    for (const problem of untrackedNames(value)) context.addIssue({ code: "custom", ...problem });
  },
  { when: ({ issues }) => issues.length === 0 },
);

export const behaviorSchema = withSpellings(checked, {
  unknownKeys: "error",
  unsupported: ["classify_turns", "classifier", "brain", "use_agent_brain"],
});

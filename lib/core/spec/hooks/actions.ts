import { z } from "zod";
import { approversField } from "@/lib/core/spec/approvers";
import { field, valueMap } from "@/lib/core/spec/field";
import { type Spelling, withSpellings } from "@/lib/core/spec/spelling";
import { unwrapParamsTransformation, unwrapResultTransformation } from "@/lib/core/spec/spellings/transformation";

function action<Type extends string, Shape extends z.ZodRawShape>(
  type: Type,
  meta: z.GlobalMeta,
  shape: Shape,
  spelling: Spelling = {},
) {
  return withSpellings(z.strictObject({ type: z.literal(type), ...shape }).meta(meta), spelling);
}

function template<Schema extends z.ZodType>(title: string, description: string, schema: Schema) {
  return field(title, description, schema, { holds: "template" });
}

const failureModes = ["ignore", "log", "raise"] as const;
const onErrorHelp =
  "`ignore` notes a failure in the trace, `log` also shows a warning, and `raise` stops the chain or fails the turn. " +
  "Unset, a failure before a tool blocks the call.";
const on_error = field("On error", onErrorHelp, z.enum(failureModes).optional());
const warn = { synonyms: { warn: "warning" } };
const role = z.enum(["system", "user", "assistant"]);

const moduleCall = {
  module: field("Module", "Leave it out when `action` is a full id.", z.string().optional()),
  action: field("Action", "The action to call.", z.string().min(1), { holds: "tool" }),
  params: field("Parameters", "Values may hold placeholders.", valueMap.default({}), {
    aliases: ["action_params"],
    holds: "tool-params",
  }),
  on_error,
};

const steps = [
  action(
    "pipe",
    { title: "Pipe", description: "Calls another tool with values from this event. The model never sees it." },
    {
      to: field("Destination", "The tool to call, as `module.action`.", z.string().min(1), { holds: "tool" }),
      map: field("Map", "The destination's parameters. Values may hold placeholders.", valueMap.default({}), {
        holds: "tool-params",
      }),
      extra: field("Extra", "Parameters that are passed as written, over those of `map`.", valueMap.default({})),
      on_error,
    },
  ),
  action("module_action", { title: "Call a tool", description: "Calls a tool and drops its result." }, moduleCall),
  action(
    "module_action_inject",
    { title: "Call a tool and tell the model", description: "Calls a tool and gives its result to the model." },
    {
      ...moduleCall,
      role: field("Role", "Whom the message is from.", role.default("system")),
      prefix: template("Prefix", "Text to put before the result.", z.string().default("")),
      format: field(
        "When to tell",
        "`auto` tells the model only when the call fails or reports errors.",
        z.enum(["auto", "always"]).default("auto"),
      ),
    },
  ),
  action(
    "shell",
    {
      title: "Run a command",
      description: "Runs a command through the shell module, or on the agent's machine. Each value stays one word.",
    },
    {
      command: field("Command", "A bash command.", z.string().min(1), { holds: "command" }),
      cwd: template("Directory", "Where to run it.", z.string().optional()),
      run_on: field(
        "Run on",
        "`agent` runs it in the project on an outside agent's machine, where its user has allowed that. `server` unless set.",
        z.enum(["server", "agent"]).optional(),
      ),
      timeout: field("Timeout", "In seconds.", z.number().positive().optional()),
      on_error: field(
        "On error",
        `${onErrorHelp} \`inject\` tells the model.`,
        z.enum([...failureModes, "inject"]).optional(),
      ),
    },
  ),
  action(
    "gate",
    {
      title: "Block",
      description:
        "Refuses the call, or on `stop` keeps the turn open, and gives the model the reason. " +
        "On `turn_start` it refuses the user's message, which the model never sees.",
      events: ["tool_start", "turn_start", "stop"],
    },
    {
      reason: template("Reason", "What the model is told or, on `turn_start`, the user.", z.string().optional()),
      allow: field("Allow", "When on, the gate blocks nothing.", z.boolean().default(false)),
    },
  ),
  action(
    "ask",
    {
      title: "Ask for approval",
      description: "Holds the call until a person approves it. A `gate` takes precedence, whatever their order.",
      events: ["tool_start"],
    },
    { reason: template("Reason", "What the person is told.", z.string().optional()), approvers: approversField },
  ),
  action(
    "transform_params",
    {
      title: "Rewrite parameters",
      description: "Changes the call's parameters before it runs.",
      events: ["tool_start"],
    },
    {
      set: template("Set", "Parameters to add or replace.", valueMap.default({})),
      defaults: template("Defaults", "Parameters to add only where the call leaves them out.", valueMap.default({})),
      remove: field("Remove", "Parameters to drop.", z.array(z.string()).default([])),
    },
    { reshape: unwrapParamsTransformation, otherKeys: ["transformation"] },
  ),
  action(
    "transform_result",
    {
      title: "Rewrite result",
      description: "Changes the call's result before the model reads it.",
      events: ["tool_end"],
    },
    {
      redact: field(
        "Redact",
        "Patterns to redact. This comes before every other hook, and what it removes is never stored.",
        z.array(z.string().min(1)).default([]),
        { holds: "pattern" },
      ),
      set: template("Set", "Fields of the result to add or replace, by dotted path.", valueMap.default({})),
      remove: field("Remove", "Fields of the result to drop, by dotted path.", z.array(z.string()).default([])),
      append_to_result: template("Append", "Text to add on a line after the result.", z.string().optional()),
      inject_note: template("Note", "A system message to add after the result.", z.string().optional()),
    },
    { reshape: unwrapResultTransformation, otherKeys: ["transformation"] },
  ),
  action(
    "lsp_diagnose",
    { title: "Check the file", description: "Looks for errors in the file that the call wrote.", events: ["tool_end"] },
    {
      path_field: field(
        "Path from",
        "Parameters, or paths such as `tool.result.path`, that may name the file. `path` is tried last.",
        z.array(z.string().min(1)).default([]),
      ),
      content_field: field("Content from", "The same, for the file's text.", z.array(z.string().min(1)).default([])),
      inject_result: field("Tell the model", "Adds the findings to the call's result.", z.boolean().default(true)),
      publish: field("Publish", "Shows the findings in the Files pane.", z.boolean().default(true)),
      read_from_disk: field("Read the file", "Reads it when the call lacks its text.", z.boolean().default(true)),
      on_error,
    },
  ),
  action(
    "inject_message",
    { title: "Tell the model", description: "Adds text to what the model reads next." },
    {
      content: template("Content", "The text to add.", z.string().min(1)),
      strategy: field(
        "Where",
        "`user` extends the last user message, `system` the system prompt, and `new_message` adds a message. " +
          "`auto` is `new_message` when `role` is set, else `user`.",
        z.enum(["auto", "user", "system", "new_message"]).default("auto"),
      ),
      role: field("Role", "Whom a new message is from; the user unless set.", role.optional()),
      position: field("Position", "Where a new message goes.", z.enum(["end", "before_last"]).default("end")),
      placeholder: field("Placeholder", "Text to use when the content comes out empty.", z.string().optional()),
    },
  ),
  action(
    "compact_context",
    { title: "Compact context", description: "Shrinks the model's view of the chat. The transcript keeps everything." },
    {
      strategy: field("Strategy", "The agent's own unless set.", z.enum(["summarize", "truncate"]).optional()),
      keep_recent: field("Keep recent", "How many of the last messages stay whole.", z.int().min(0).optional(), {
        aliases: ["keep_last"],
      }),
      summary_max_tokens: field("Summary size", "In tokens.", z.int().positive().optional()),
      summary_prompt: field("Summary prompt", "Replaces the request for a summary.", z.string().optional(), {
        holds: "prose",
      }),
      target_pressure: field(
        "Target pressure",
        "Keeps fewer messages if that is needed to get below this share of the window.",
        z.number().min(0).max(1).optional(),
      ),
      cooldown_turns: field("Cooldown turns", "Turns to wait after a compaction.", z.int().min(0).optional()),
    },
  ),
  action(
    "run_pipeline",
    { title: "Run a pipeline", description: "Starts a saved pipeline, and doesn't wait for it." },
    {
      name: field("Pipeline", "Its name. It must belong to an admin who has saved this app.", z.string().trim().min(1)),
      inputs: template("Inputs", "The pipeline's inputs. Values may hold placeholders.", valueMap.default({})),
      on_error,
    },
  ),
  action(
    "notify",
    { title: "Notify", description: "Puts a message in the user's inbox, and queues it for the default channel." },
    {
      title: template("Title", "The hook's id unless set.", z.string().optional()),
      message: template(
        "Message",
        "Also takes `{turn}`, `{tokens}`, `{tools}` and `{messages}`.",
        z.string().default(""),
      ),
      level: field(
        "Level",
        "How urgent it is.",
        withSpellings(z.enum(["info", "warning", "error"]), warn).default("info"),
      ),
      tag: field("Tag", "A label for telling notifications apart.", z.string().optional()),
    },
  ),
  action(
    "log",
    { title: "Log", description: "Writes a line to the trace and to the server's log." },
    {
      message: template("Message", "Also takes `{turn}`, `{tokens}`, `{tools}` and `{messages}`.", z.string().min(1)),
      level: field(
        "Level",
        "The line's level.",
        withSpellings(z.enum(["debug", "info", "warning", "error"]), warn).default("info"),
      ),
    },
  ),
] as const;

export type Action = z.output<(typeof steps)[number]> | { type: "chain"; actions: Action[]; stop_on_failure: boolean };

export const actionSchema: z.ZodType<Action> = z.lazy(() => anyAction);

export const actionDeclarations = [
  ...steps,
  action(
    "chain",
    { title: "Chain", description: "Runs several actions in order." },
    {
      actions: field("Actions", "Run from first to last.", z.array(actionSchema).min(1)),
      stop_on_failure: field("Stop on failure", "Skips the rest once one fails.", z.boolean().default(false)),
    },
  ),
] as const;

const anyAction = withSpellings(z.discriminatedUnion("type", actionDeclarations), {
  noun: "action",
  unsupported: [
    ...["compile_yaml", "auto_test_deploy", "prefetch_ground_truth"],
    ...["enforce_phase6", "enforce_compile_fix"],
  ],
});

import { z } from "zod";
import { withoutEffect } from "@/lib/core/catalog/without-effect";
import { memoizeByObject } from "@/lib/core/memoize-by-object";
import { type Agent, agentSchema } from "./agent";
import { behaviorSchema } from "./behavior";
import { type ContextSettings, contextSchema, defaultContext } from "./brain";
import { budgetSchema } from "./budget";
import { capabilitiesSchema } from "./capabilities";
import { providersSchema } from "./channel";
import { field, valueMap } from "./field";
import { hookTestsSchema } from "./hook-tests";
import { hooksSchema } from "./hooks/hook";
import { middlewareSchema, moduleMiddlewareSchema } from "./middleware";
import type { AppliedPack } from "./pack/apply-packs";
import { packUsesSchema } from "./pack/pack-use";
import { redactionSchema } from "./redaction";
import { withSpellings } from "./spelling";
import { nameHooks } from "./spellings/hook-ids";
import { displayKeys, legacyKeys } from "./spellings/legacy-blocks";
import { flattenMiddleware } from "./spellings/middleware-entries";
import { resolveModules } from "./spellings/module-entries";

function middlewareList<Entry extends z.ZodType>(entry: Entry) {
  return withSpellings(z.array(withSpellings(entry, { noun: "middleware" })), { reshape: flattenMiddleware });
}

const appId = z
  .string()
  .max(100)
  .regex(/^[a-z][a-z0-9_-]*$/, "An app id starts with a small letter, followed by small letters, digits, `-` or `_`.");

const identity = withSpellings(
  z.strictObject({
    app_id: field("Id", "Names the app in URLs and in the API.", appId, { aliases: ["id"] }),
    name: field("Name", "What people see.", z.string().min(1)),
    version: field("Version", "A label of your own.", z.string().default("1.0")),
    description: field("Description", "What the app is for.", z.string().default("")),
    author: field("Author", "Who maintains the app.", z.string().optional()),
    tags: field("Tags", "Labels of your own.", z.array(z.string()).default([])),
  }),
  { ignored: ["category", "icon", "color", "short_name", "attachments", "attachments_mode"] },
);

const runtime = withSpellings(
  z.strictObject({
    mode: field(
      "Mode",
      "How the app is meant to be used.",
      z.enum(["conversation", "one_shot", "background", "pipeline"]).default("conversation"),
    ),
    entry_agent: field("Entry agent", "The agent that a chat talks to; the first unless set.", z.string().optional()),
    max_turns: field("Max rounds", "Model requests allowed for one message.", z.int().positive().default(50)),
    timeout: field("Timeout", "Seconds that one turn may take.", z.number().positive().default(300)),
    max_stop_retries: field(
      "Max stop retries",
      "How many times in one turn a gate on `stop` may make the model continue.",
      z.int().min(0).default(1),
    ),
    workdir: field("Working directory", "The folder for `workdir_mode: fixed`.", z.string().optional(), {
      aliases: ["workspace"],
    }),
    workdir_mode: field(
      "Directory mode",
      "`auto` gives each chat a folder, `fixed` uses `workdir`, `required` asks for one, and `none` has none.",
      z.enum(["auto", "fixed", "required", "none"]).default("auto"),
      { aliases: ["workspace_mode"] },
    ),
    context: field("Context", "When and how the model's view of a chat shrinks.", contextSchema.default({})),
    budget: field(
      "Budget",
      "How many tokens the app may use in a day, which starts at 00:00 UTC.",
      budgetSchema.default({}),
    ),
    packs: field("Packs", "Shared sets of hooks that the app follows.", packUsesSchema.default([])),
    hooks: field("Hooks", "Hooks for every agent.", hooksSchema.default([])),
    middleware: field(
      "Middleware",
      "Wraps each model request, first outermost.",
      middlewareList(middlewareSchema).default([]),
    ),
    default_channel: field("Default channel", "Where notifications also go.", z.string().optional()),
    tool_injection: withoutEffect("Tool injection", "the model is always given all of its tools.", z.string()),
  }),
  {
    ignored: ["direct_modules", "input", "output"],
    unsupported: [
      ...["triggers", "pipeline", "modes", "watchers", "scheduler", "payload_schema"],
      ...["session_mode", "max_sessions_per_user", "max_concurrent_activations"],
    ],
  },
);

const setupStep = z.strictObject({
  action: field("Action", "One of this module's actions.", z.string().min(1)),
  params: field("Parameters", "The action's parameters.", valueMap.default({})),
});

export const moduleEntrySchema = withSpellings(
  z.strictObject({
    config: field("Settings", "The module's own settings.", valueMap.default({})),
    constraints: field("Constraints", "Limits on what the module may do.", valueMap.default({})),
    setup: field("Set-up", "Actions to run in order before the module is first used.", z.array(setupStep).default([])),
    middleware: field(
      "Middleware",
      "Wraps each of the module's calls, first outermost.",
      middlewareList(moduleMiddlewareSchema).default([]),
    ),
  }),
  { unsupported: ["credential"] },
);

const modules = withSpellings(z.record(z.string(), moduleEntrySchema), { reshape: resolveModules });

const tools = z.strictObject({
  modules: field("Modules", "The app's tools, by module.", modules.default({})),
  capabilities: field(
    "Capabilities",
    "Which tools run, ask first or are refused. Without this block, every tool runs.",
    capabilitiesSchema.optional(),
  ),
  channels: field(
    "Channels",
    "More providers for the `channels` module and `default_channel`.",
    providersSchema.optional(),
  ),
});

const security = withSpellings(
  z.strictObject({
    behavior: field("Behaviour", "Rules on how agents work.", behaviorSchema.optional(), { aliases: ["behaviour"] }),
    redact_secrets: field(
      "Redact secrets",
      "`true` keeps keys, tokens and passwords out of the log and away from the model. A map adds `patterns` or `except`.",
      redactionSchema.optional(),
    ),
  }),
  { unsupported: ["sandbox", "credentials_schema"] },
);

const quickPrompt = withSpellings(
  z.strictObject({
    label: field("Label", "The button's text; the message unless set.", z.string().optional()),
    message: field("Message", "What the button sends.", z.string().min(1), { aliases: ["prompt"] }),
  }),
  { shorthand: "message", unknownKeys: "ignored" },
);

const ui = withSpellings(
  z.strictObject({
    greeting: field("Greeting", "Shown in an empty chat.", z.string().optional(), { holds: "prose" }),
    quick_prompts: field("Quick prompts", "Messages offered in an empty chat.", z.array(quickPrompt).optional()),
  }),
  { unknownKeys: "ignored" },
);

const dev = withSpellings(
  z.strictObject({
    variables: field("Variables", "Values that `{{name}}` stands for anywhere in the file.", valueMap.default({})),
    tests: field(
      "Tests",
      "Dry runs with their expected outcomes. `sluice test` runs them.",
      hookTestsSchema.default([]),
    ),
  }),
  {
    unsupported: ["skills"],
    refused: { include: "refers to other files, and an app is one text. Paste their agents and hooks here." },
  },
);

export const appSchema = withSpellings(
  z.strictObject({
    app: field("App", "What the app is called.", identity),
    runtime: field("Runtime", "How turns run.", runtime.prefault({})),
    agents: field(
      "Agents",
      "The app's agents. An app that only serves outside agents needs none.",
      z.array(agentSchema).default([]),
    ),
    tools: field("Tools", "What agents and hooks can call.", tools.prefault({})),
    security: field("Security", "Rules on how agents work, and what is kept secret.", security.prefault({})),
    ui: field("Chat", "What an empty chat shows.", ui.prefault({})),
    dev: field("Development", "Aids for writing the file.", dev.prefault({})),
  }),
  {
    finish: nameHooks,
    otherKeys: legacyKeys,
    ignored: ["schema_version", ...displayKeys],
    unsupported: ["flow", "context", "templates", "requirements", "documents"],
  },
);

export type App = z.output<typeof appSchema> & {
  /** The packs that apply to the app, including required ones. Unset if the app was read without the packs' texts. */
  packs?: AppliedPack[];
};
export type ModuleEntry = z.output<typeof moduleEntrySchema>;

const dummyAgentsOf = memoizeByObject((_: App) => [
  agentSchema.parse({ id: "outside", brain: { provider: "default" } }),
]);

/** The id of the agent that a new chat talks to. */
export function entryAgentIdOf(app: App): string | undefined {
  return app.runtime.entry_agent ?? actingAgents(app)[0]?.id;
}

/**
 * The app's agents. An app with none gets one dummy agent, which represents whichever outside agent connects. The
 * dummy's model is never called.
 */
export function actingAgents(app: App): Agent[] {
  return app.agents.length > 0 ? app.agents : dummyAgentsOf(app);
}

/** An agent's compaction settings. Its own override the app's, which override the defaults. */
export function contextSettingsOf(app: App, agent: Agent): ContextSettings {
  return { ...defaultContext, ...app.runtime.context, ...agent.brain.context };
}

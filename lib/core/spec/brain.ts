import { z } from "zod";
import { anyValue, field } from "./field";
import { withSpellings } from "./spelling";
import { dropUnknownApi, modelApis } from "./spellings/model-api";
import { resolveProviderId } from "./spellings/provider-id";

export const credentialScopes = ["system_wide", "per_app_shared", "per_user", "per_app_per_user"] as const;

const credentialSchema = withSpellings(
  z.strictObject({
    ref: field("Name", "The name of a credential in Settings.", z.string().min(1)),
    scope: field("Scope", "Whose credential it is.", z.enum(credentialScopes).optional()),
    provider: field("Provider", "The provider that it is for.", z.string().optional()),
  }),
  { shorthand: "ref" },
);

const model = {
  provider: field(
    "Provider",
    "Such as `openai`, `azure`, `anthropic`, `deepseek` or `ollama`. `default` is the model chosen in Settings, `demo` is " +
      "scripted, and any other name is an OpenAI-compatible server at `config.base_url`.",
    z.string().min(1).toLowerCase(),
  ),
  model: field("Model", "The provider's name for it. `demo` and `default` need none.", z.string().min(1).optional()),
  backend: field(
    "Protocol",
    "`anthropic` for that provider and `openai_compat` for the rest, unless set.",
    z.enum(["openai_compat", "anthropic", "github_copilot"]).optional(),
  ),
  config: field(
    "Connection",
    "The model's address and API key.",
    withSpellings(
      z
        .object({
          api_key: field("API key", "Best written as `{{secret.NAME}}` or `{{env.NAME}}`.", z.string().optional()),
          base_url: field("Base URL", "The provider's own unless set.", z.string().optional()),
          api: field(
            "API",
            "Which of OpenAI's APIs to use: `responses`, or `chat` for chat completions. Sluice chooses unless set.",
            z.enum(modelApis).optional(),
          ),
        })
        .catchall(anyValue),
      { reshape: dropUnknownApi },
    ).prefault({}),
  ),
  credential: field("Credential", "A key kept in Settings, tried before `api_key`.", credentialSchema.optional()),
  temperature: field("Temperature", "Higher is more varied.", z.number().min(0).max(2).optional()),
  max_tokens: field("Max tokens", "The longest reply, in tokens.", z.int().positive().optional()),
  top_p: field("Top p", "The share of likely tokens to sample from.", z.number().min(0).max(1).optional()),
  timeout: field("Timeout", "Seconds that one request may take.", z.number().positive().optional()),
};

function brainOf<Shape extends z.ZodRawShape>(more: Shape) {
  return withSpellings(z.strictObject({ ...model, ...more }), {
    reshape: resolveProviderId,
    otherKeys: ["provider_id"],
    ignored: ["native_tool_use", "vision", "image_detail", "max_images_per_turn"],
  });
}

function needsModel({ value, issues }: z.core.ParsePayload<{ provider: string; model?: string }>) {
  if (value.model !== undefined || ["demo", "default"].includes(value.provider)) return;
  issues.push({ code: "custom", input: value, message: `Add \`model\`, to say which of ${value.provider}'s to use.` });
}

const summaryBrain = brainOf({}).check(needsModel);

const context = z.strictObject({
  max_tokens: field("Window", "The model's window in tokens. 0, the default, detects it.", z.int().min(0)),
  output_reserved: field("Reserved for output", "Tokens kept free for the reply; 4096 unless set.", z.int().min(0)),
  strategy: field("Strategy", "How to compact; `summarize` unless set.", z.enum(["summarize", "truncate"])),
  keep_recent: field("Keep recent", "How many of the last messages stay whole; 10 unless set.", z.int().min(0), {
    aliases: ["keep_last"],
  }),
  compression_trigger: field(
    "Compact at",
    "The share of the window at which to compact; 0.75 unless set.",
    z.number().min(0).max(1),
  ),
  summary_max_tokens: field("Summary size", "In tokens; 1024 unless set.", z.int().positive()),
  auto_compact: field("Compact automatically", "On unless set.", z.boolean()),
  summary_brain: field("Summary model", "The agent's own unless set.", summaryBrain.optional()),
});

/** Has no defaults of its own, so that an agent's settings override only the fields that they name. */
export const contextSchema = context.partial();

export type ContextSettings = z.output<typeof context>;

export const defaultContext: ContextSettings = {
  max_tokens: 0,
  output_reserved: 4096,
  strategy: "summarize",
  keep_recent: 10,
  compression_trigger: 0.75,
  summary_max_tokens: 1024,
  auto_compact: true,
};

const ownContext = field("Context", "Overrides `runtime.context`, field by field.", contextSchema.optional());
const fallbackBrain = brainOf({ context: ownContext }).check(needsModel);

export const brainSchema = brainOf({
  context: ownContext,
  fallback: field("Fallback", "The model to use when this one's account is out of credit.", fallbackBrain.optional()),
}).check(needsModel);

/** An agent's model and its settings. A `fallback` and a `summary_brain` have this type too. */
export type Brain = z.output<typeof brainSchema>;

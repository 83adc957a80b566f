import { z } from "zod";
import { adapterNames, isAdapterName } from "@/lib/core/catalog/channel-adapters";
import { headerMap, seconds } from "@/lib/core/catalog/http";
import { withoutEffect } from "@/lib/core/catalog/without-effect";
import { limits } from "@/lib/core/limits";
import { anyValue, field, valueMap } from "./field";
import { without } from "./reader/move-entry";
import { findKey, type Tree, textOf } from "./reader/tree";
import { withSpellings } from "./spelling";

const text = z.string().min(1).optional();
const scalar = z.union([z.string(), z.number(), z.boolean()]);

const smtp = z.object({
  host: field("Host", "The mail server.", z.string().min(1)),
  port: field("Port", "465 is TLS from the start; others use STARTTLS.", z.union([z.int(), z.string()]).default(587)),
  user: field("User", "To sign in with.", text, { aliases: ["username"] }),
  password: field("Password", "To sign in with.", text),
});

/** The settings of all adapters share one map. Each field's description says which adapters read it. */
const config = withSpellings(
  z.object({
    timeout: field("Timeout", "Seconds that a send may take, its retries included.", seconds.default(10)),
    url: field("URL", "`webhook`: where messages go. `slack`: an incoming webhook.", text, {
      aliases: ["webhook_url"],
    }),
    method: field("Method", "`webhook`: how they are sent.", z.enum(["POST", "PUT", "PATCH"]).default("POST")),
    headers: field("Headers", "`webhook`: sent with each message.", headerMap.default({})),
    payload_template: field(
      "Payload",
      "`webhook`: the body, with `{{message}}`, `{{subject}}`, `{{recipient}}` or `{{level}}` in it.",
      anyValue.optional(),
    ),
    auth: field(
      "Check",
      "`webhook`: how senders authenticate. Unless set, it depends on which secret is set. `none` needs a Sluice token.",
      z.enum(["none", "signature", "api_key"]).optional(),
    ),
    signature_secret: field("Signing secret", "`webhook`, `slack`: what requests are signed with.", text, {
      aliases: ["signing_secret"],
    }),
    signature_header: field("Signature header", "`webhook`: holds the HMAC.", z.string().default("X-Signature-256")),
    api_key: field("API key", "`webhook`: what `X-API-Key` must hold.", text),
    max_payload_bytes: field(
      "Max payload",
      "`webhook`, `slack`: the largest request taken.",
      z.int().positive().max(limits.requestBytes).default(limits.requestBytes),
    ),
    inbound_path: withoutEffect("Inbound path", "the address is `/api/v1/apps/APP/inbound/PROVIDER`.", z.string()),
    bot_token: field("Bot token", "`slack`: needs the scope `chat:write`.", text),
    api_url: field("API URL", "`slack`: where its Web API is.", z.string().default("https://slack.com/api")),
    allowed_channel_ids: field("Allowed channels", "`slack`: the only ones used.", z.array(z.string()).default([])),
    recipient: field("Recipient", "`slack`, `email`: who gets a message that names no one.", text, {
      aliases: ["channel", "default_channel", "to", "to_address"],
    }),
    smtp: field("Mail server", "`email`: the SMTP server.", smtp.optional()),
    from_address: field("Sender", "`email`: the From address.", z.string().default("sluice@localhost")),
    level: field("Level", "`log`: of each line.", z.enum(["debug", "info", "warning", "error"]).default("info")),
    schedule: field("Schedule", "`cron`: five fields, such as `0 9 * * 1-5`.", text),
    timezone: field("Time zone", "`cron`: such as `Europe/Lisbon`.", z.string().default("UTC")),
    message: field("Message", "`cron`: what the agent is told.", text, { holds: "prose" }),
  }),
  { ignored: ["logger", "logger_name"], unsupported: ["app_token", "imap", "poll_interval", "format", "include_data"] },
);

const path = field("Field", "A path such as `event.payload.type`.", z.string().min(1));

const filter = z.object({
  field: path,
  equals: field("Equals", "It is this.", scalar.optional()),
  not_equals: field("Is not", "It is anything else, or missing.", scalar.optional()),
  contains: field("Contains", "Its text or list holds this.", scalar.optional()),
  gt: field("Above", "It is a greater number.", z.number().optional()),
  lt: field("Below", "It is a smaller number.", z.number().optional()),
});

const prepareStep = z.object({
  action: field("Tool", "As `module.action`.", z.string().min(1), { holds: "tool" }),
  params: field("Parameters", "They may hold placeholders.", valueMap.default({})),
  as: field(
    "Name",
    "What later placeholders call its `data`.",
    z
      .string()
      .regex(/^[a-z_]\w*$/i)
      .optional(),
  ),
});

const rule = z.object({
  match: field("Value", "What the field must be.", scalar.optional()),
  default: field("Otherwise", "Set on the rule for every other value: `true`, or the agent.", scalar.optional()),
  agent: field("Agent", "Who answers.", text),
});

const activation = withSpellings(
  z.object({
    filter: field("Filter", "An event is dropped unless all of these hold.", z.array(filter).default([])),
    session: field("Chat", "`per_event`, `shared`, or a template that names one.", z.string().default("per_event")),
    prepare: field("Prepare", "Calls made before the agent is asked.", z.array(prepareStep).default([])),
    route: field(
      "Route",
      "Picks the agent by a value.",
      z.object({ field: path, rules: field("Rules", "The first match is used.", z.array(rule)) }).optional(),
    ),
    agent: field("Agent", "Who answers when no rule matches.", text),
    message: field("Message", "What the agent is told.", z.string().default("{{event.message}}"), { holds: "prose" }),
    context: field("Context", "Added to the system prompt for this turn.", text, { holds: "prose" }),
    reply: field(
      "Reply",
      "`auto` sends the agent's answer back, and `explicit` tells it to call `channels.reply`.",
      z.enum(["none", "auto", "explicit"]).default("none"),
    ),
  }),
  { unknownKeys: "error", unsupported: ["owner", "reports"] },
);

const provider = z.object({
  // Any text, so that an app with an adapter that Sluice lacks gets a warning and still runs.
  adapter: field(
    "Adapter",
    `One of ${adapterNames.map((name) => `\`${name}\``).join(", ")}.`,
    z.string().toLowerCase(),
    {
      aliases: ["type"],
    },
  ),
  enabled: field("Enabled", "One that is off neither sends nor receives.", z.boolean().default(true)),
  config: field("Settings", "The adapter's own.", config.prefault({})),
  activation: field("Activation", "How an event that arrives becomes a turn.", activation.prefault({})),
  max_concurrent: field(
    "Max concurrent",
    "How many of its events are handled at once. The rest wait in order. 0 means no limit.",
    z.int().default(5),
  ),
});

/** Drops the `config` of an adapter that Sluice doesn't have, since each of its keys would be reported as a typo. */
function dropUnknownAdapterConfig(tree: Tree): Tree {
  if (tree.type !== "map") return tree;
  const name = textOf((findKey(tree, "adapter") ?? findKey(tree, "type"))?.value)?.toLowerCase() ?? "";
  const isForeign = /^\w+$/.test(name) && !isAdapterName(name);
  return isForeign ? without(tree, findKey(tree, "config")) : tree;
}

export const providersSchema = z.record(
  z.string().regex(/^[\w-]{1,60}$/, "A provider's name is made of letters, digits, `-` and `_`."),
  withSpellings(provider, { reshape: dropUnknownAdapterConfig }),
);

export type ChannelProvider = z.output<typeof provider> & { name: string };
export type ProviderConfig = z.output<typeof config>;
export type Activation = ChannelProvider["activation"];

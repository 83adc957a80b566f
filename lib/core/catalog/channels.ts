import { z } from "zod";
import { providersSchema } from "@/lib/core/spec/channel";
import { anyValue, field } from "@/lib/core/spec/field";
import { seconds } from "./http";
import { declareModule, declareTool } from "./tool";

const provider = field("Provider", "Its name in the app.", z.string().min(1));
const text = field("Text", "The message. It arrives as text, never as markup.", z.string().min(1), { holds: "prose" });
const subject = field("Subject", "A mail's subject; elsewhere a first line or a field.", z.string().optional());
const sending = { effect: "outside", paramAliases: { body: "text", message: "text" } } as const;

const receipt = z.object({
  provider,
  attempts: field("Attempts", "How many tries it took.", z.int()),
  message_id: field("Message id", "Slack's `ts`, a mail's Message-ID, or else the idempotency key.", z.string()),
});

export const sendMessage = declareTool({
  id: "channels.send_message",
  description: "Sends a message through one of the app's providers.",
  risk: "medium",
  ...sending,
  input: z.object({
    provider,
    text,
    subject,
    recipient: field(
      "Recipient",
      "A mail address or a Slack channel; the provider's unless set.",
      z.string().optional(),
    ),
  }),
  paramAliases: { ...sending.paramAliases, channel: "provider", to: "recipient" },
  output: receipt,
});

export const reply = declareTool({
  id: "channels.reply",
  description: "Answers the event that started this turn, where it came from.",
  risk: "medium",
  ...sending,
  input: z.object({ text }),
  output: receipt,
});

export const broadcast = declareTool({
  id: "channels.broadcast",
  description: "Sends one message through several providers. One that fails doesn't stop the others.",
  risk: "high",
  ...sending,
  input: z.object({ providers: field("Providers", "Their names.", z.array(z.string().min(1)).min(1)), text, subject }),
  output: z.object({
    sent: field("Sent", "A receipt from each that took it.", z.array(receipt)),
    failed: field("Failed", "The rest.", z.array(z.object({ provider, error: field("Error", "Why.", z.string()) }))),
  }),
});

const adapter = field("Adapter", "Such as `slack` or `webhook`.", z.string());

export const listProviders = declareTool({
  id: "channels.list_providers",
  description: "Lists the providers that messages can be sent through.",
  risk: "low",
  effect: "none",
  input: z.object({}),
  output: z.object({ providers: field("Providers", "In file order.", z.array(z.object({ provider, adapter }))) }),
});

const channelEvent = z.object({
  provider,
  adapter,
  source: field("Source", "Slack's user, or else the provider's name.", z.string()),
  message: field("Message", "Its text, or all of its payload where it has none.", z.string()),
  payload: field("Payload", "All that arrived.", anyValue),
});
export type ChannelEvent = z.output<typeof channelEvent>;

export const receive = declareTool({
  id: "channels.receive",
  aliases: ["channel.receive"],
  description: "Represents an incoming event, so that hooks can act on it. Sluice makes this call itself.",
  risk: "low",
  effect: "none",
  internal: true,
  input: channelEvent,
  output: channelEvent,
});

export const channels = declareModule({
  id: "channels",
  needs: ["app", "origin", "fillBlock", "conceal"],
  aliases: ["channel"],
  description: "Messages out through webhooks, Slack, mail and the log, and events in from webhooks, Slack and cron.",
  fillsOwnConfig: true,
  config: z.object({
    providers: field("Providers", "By name.", providersSchema.default({})),
    default_agent: field("Default agent", "Who answers events; the entry agent unless set.", z.string().optional()),
    max_turns: field(
      "Max rounds",
      "Lowers the app's limit for turns that events start.",
      z.int().positive().optional(),
    ),
    timeout: field("Timeout", "Lowers the app's limit on those turns' seconds.", seconds.optional()),
    history_limit: field("History", "Sent messages listed for each provider.", z.int().positive().default(200)),
    secret_filter_enabled: field("Filter secrets", "Takes keys and tokens out of messages.", z.boolean().default(true)),
  }),
  constraints: z.object({}),
  tools: [sendMessage, reply, broadcast, listProviders, receive],
  unsupported: [
    ...["provider_status", "provider_history", "stats"],
    ...["pause_provider", "resume_provider", "simulate_event", "test_send"],
  ],
});

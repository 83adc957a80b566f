import { canSend, enabledProvidersOf } from "@/lib/core/catalog/channel-providers";
import { broadcast, channels, listProviders, receive, reply, sendMessage } from "@/lib/core/catalog/channels";
import { SluiceError } from "@/lib/core/errors";
import type { App } from "@/lib/core/spec/app";
import { implementModule, implementTool, type ToolContext } from "@/lib/modules/module";
import { type ChannelMessage, finishDelivery } from "@/lib/store/channels/deliveries";
import { idFor } from "@/lib/store/id-for";
import { deliver } from "./deliver";

type Context = ToolContext<typeof channels>;

async function attempt(provider: string, message: ChannelMessage, context: Context) {
  const { app, db, session, config, idempotencyKey } = context;
  const header = { id: idFor("msg", `${idempotencyKey}/${provider}`), provider, session };
  const outcome = await deliver(header, message, context);
  if (enabledProvidersOf(app).some(({ name }) => name === provider)) {
    await finishDelivery(db, header, { ...outcome, keep: config.history_limit });
  }
  const { attempts } = outcome;
  return outcome.type === "sent"
    ? { provider, attempts, message_id: outcome.messageId }
    : { provider, error: outcome.error, passing: outcome.isTemporary };
}

async function send(provider: string, message: ChannelMessage, context: Context) {
  const result = await attempt(provider, message, context);
  if (result.error !== undefined) throw new SluiceError(result.passing ? "unavailable" : "failed", result.error);
  return { data: result };
}

function sendersOf(app: App) {
  return enabledProvidersOf(app)
    .filter(canSend)
    .map(({ name, adapter }) => ({ provider: name, adapter }));
}

export const implementation = implementModule(channels, {
  tools: [
    implementTool(channels, sendMessage, ({ provider, ...message }, context) => send(provider, message, context)),

    implementTool(channels, reply, ({ text }, context) => {
      if (!context.origin.replyTo) {
        throw new SluiceError(
          "invalid",
          "No channel started this turn. Use channels.send_message, and name a provider.",
        );
      }
      const { provider, ...route } = context.origin.replyTo;
      return send(provider, { text, ...route }, context);
    }),

    implementTool(channels, broadcast, async ({ providers, ...message }, context) => {
      const results = await Promise.all([...new Set(providers)].map((name) => attempt(name, message, context)));
      const sent = results.filter((result) => result.error === undefined);
      const failed = results.flatMap(({ provider, error }) => (error === undefined ? [] : { provider, error }));
      if (failed.length === 0) return { data: { sent, failed } };
      // A retry goes to every provider, so it would repeat the message at those that accepted it.
      const metadata = { passing: results.every(({ passing }) => passing) };
      return { data: { sent, failed }, error: failed.map(({ error }) => error).join("\n"), metadata };
    }),

    implementTool(channels, listProviders, async (_, { app }) => ({ data: { providers: sendersOf(app) } })),

    implementTool(channels, receive, async (event) => ({ data: event })),
  ],
});

import { messageOf, SluiceError } from "@/lib/core/errors";
import type { App } from "@/lib/core/spec/app";
import type { ChannelProvider } from "@/lib/core/spec/channel";
import { nextCronTime } from "@/lib/core/time/cron";
import { declarationOf } from "./channel-adapters";
import { channels } from "./channels";
import type { InboundCheck } from "./inbound-check";

/** The `channels` module's settings, with secrets not filled in. The providers include those under `tools.channels`. */
export function channelSettingsOf(app: App) {
  const { providers, ...settings } =
    channels.config.safeParse(app.tools.modules.channels?.config).data ?? channels.config.parse({});
  const all = Object.entries({ ...app.tools.channels, ...providers });
  return { ...settings, providers: all.map(([name, provider]): ChannelProvider => ({ ...provider, name })) };
}

export function enabledProvidersOf(app: App): ChannelProvider[] {
  return channelSettingsOf(app).providers.filter(({ enabled }) => enabled);
}

export function providerOf(app: App, name: string): ChannelProvider {
  const providers = enabledProvidersOf(app);
  const found = providers.find((provider) => provider.name === name);
  if (found) return found;
  const hint =
    providers.length > 0
      ? `Its providers are: ${providers.map((each) => each.name).join(", ")}.`
      : "Add it to tools.modules.channels.config.providers.";
  throw new SluiceError("not_set_up", `This app has no enabled provider named ${name}. ${hint}`);
}

export function canSend(provider: ChannelProvider): boolean {
  const needed = declarationOf(provider).sending?.needsOneOf;
  return needed !== undefined && (needed.length === 0 || needed.some((key) => provider.config[key]));
}

/** How requests to the provider are authenticated. Undefined for a provider that accepts none. */
export function inboundCheckOf(provider: ChannelProvider): InboundCheck | undefined {
  return declarationOf(provider).inboundCheck?.(provider.config);
}

export function scheduledProvidersOf(app: App): ChannelProvider[] {
  return enabledProvidersOf(app).filter((provider) => declarationOf(provider).isScheduled);
}

/** What a webhook's `payload_template` reads. Digitorn files also write the same fields under `event`. */
export function payloadFieldsOf(message: { text: string; subject?: string; recipient?: string; level?: string }) {
  const { text, subject = "", recipient = "", level = "" } = message;
  const fields = { message: text, text, subject, title: subject, recipient, level };
  return { ...fields, event: fields };
}

/** When a cron provider is next due, or null if it never will be. */
export function nextTick({ config: { schedule = "", timezone } }: ChannelProvider, after: Date): Date | null {
  try {
    return nextCronTime(schedule, timezone, after.getTime());
  } catch (error) {
    throw new SluiceError("invalid", `Write five cron fields and a time zone such as UTC. ${messageOf(error)}`);
  }
}

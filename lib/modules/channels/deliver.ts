import { setTimeout as sleep } from "node:timers/promises";
import { declarationOf } from "@/lib/core/catalog/channel-adapters";
import { channelSettingsOf, providerOf } from "@/lib/core/catalog/channel-providers";
import { isSluiceError, SluiceError } from "@/lib/core/errors";
import { limits } from "@/lib/core/limits";
import { redactSecrets } from "@/lib/core/secrets/find-secrets";
import { redactorOf } from "@/lib/core/secrets/redactor";
import type { ChannelProvider, ProviderConfig } from "@/lib/core/spec/channel";
import { excerpt } from "@/lib/core/text";
import type { ToolContext } from "@/lib/modules/module";
import { withTimeout } from "@/lib/modules/net/http-request";
import type { ChannelMessage, DeliveryHeader } from "@/lib/store/channels/deliveries";
import { adapterOf } from "./adapters";
import type { SendAttempt, SendError } from "./sender";

export type DeliveryOutcome =
  | { type: "sent"; attempts: number; messageId: string }
  | { type: "failed"; attempts: number; error: string; isTemporary: boolean; retryInMs?: number };

type DeliveryContext = Pick<ToolContext, "app" | "fillBlock" | "conceal" | "signal">;

/**
 * Sends a message, and tries again while the provider's timeout allows. A queued message is tried once, and the
 * outcome's `retryInMs` is the delay before its next attempt. `queue.made` counts its earlier attempts.
 */
export async function deliver(
  { id: key, provider: name }: DeliveryHeader,
  written: ChannelMessage,
  { app, fillBlock, conceal, signal: stop }: DeliveryContext,
  queue?: { made: number },
): Promise<DeliveryOutcome> {
  let attempts = queue?.made ?? 0;
  let retryInMs: number | undefined;
  let isTemporary = false;
  try {
    const provider = providerOf(app, name);
    const { send } = adapterOf(provider);
    if (!send) throw new SluiceError("invalid", `A ${provider.adapter} provider can't send.`);
    const config = await fillBlock(sendingSettingsOf(provider));
    const message = channelSettingsOf(app).secret_filter_enabled ? withoutSecrets(written) : written;
    const { timeout: seconds } = provider.config;
    const deadline = Date.now() + seconds * 1000;

    const tryUntilDone = async (attempt: SendAttempt<ProviderConfig>): Promise<string> => {
      attempts += 1;
      try {
        return await send(attempt);
      } catch (error) {
        // What timed out may have arrived, and a destination that hangs once tends to hang again.
        isTemporary = !attempt.signal.aborted && isSluiceError(error) && error.code === "unavailable";
        const wait = isTemporary ? waitAfter(error as SendError, attempts, queue ? 4 : 2) : undefined;
        if (queue) retryInMs = wait;
        if (queue || wait === undefined || Date.now() + wait >= deadline) throw error;
        await sleep(wait, undefined, { signal: stop });
        return tryUntilDone(attempt);
      }
    };
    const messageId = await withTimeout({ seconds, signal: stop, of: "It" }, (signal) =>
      tryUntilDone({ providerName: name, config, message, key, signal }),
    );
    return { type: "sent", attempts, messageId };
  } catch (error) {
    if (!isSluiceError(error) || stop.aborted) throw error;
    const tries = attempts > 1 ? ` in ${attempts} attempts` : "";
    const why = excerpt(redactorOf(app)?.redact(conceal(error.message)) ?? conceal(error.message), 400);
    return {
      type: "failed",
      attempts,
      isTemporary,
      retryInMs,
      error: `The message did not reach ${name}${tries}. ${why}`,
    };
  }
}

/** The type of each adapter's `send` allows it to read only the settings that it has declared. */
function sendingSettingsOf(provider: ChannelProvider): ProviderConfig {
  const declared = declarationOf(provider).sending?.settings ?? [];
  return Object.fromEntries(declared.map((key) => [key, provider.config[key]])) as ProviderConfig;
}

/** How many milliseconds to wait before the next attempt. Returns nothing once the attempts are used up. */
function waitAfter({ retryAfterMs = 0 }: SendError, attempts: number, growth: number): number | undefined {
  if (attempts >= limits.sendAttempts) return undefined;
  return Math.min(Math.max(retryAfterMs, 250 * growth ** (attempts - 1)), 3_600_000);
}

function withoutSecrets({ text, subject, ...rest }: ChannelMessage): ChannelMessage {
  return { text: redactSecrets(text), subject: subject && redactSecrets(subject), ...rest };
}

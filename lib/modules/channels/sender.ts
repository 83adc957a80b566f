import type { AdapterName, SendingSettings } from "@/lib/core/catalog/channel-adapters";
import { SluiceError } from "@/lib/core/errors";
import { retryAfterMs } from "@/lib/core/retry-after";
import { excerpt } from "@/lib/core/text";
import { bodyText, failureCodeOf, type HttpRequest, type HttpResponse, sendHttp } from "@/lib/modules/net/http-request";
import type { ChannelMessage } from "@/lib/store/channels/deliveries";

/** All that an adapter is given to send one message. */
export interface SendAttempt<Settings> {
  providerName: string;
  /** The provider's settings, with their secrets filled in. */
  config: Settings;
  message: ChannelMessage;
  /** The idempotency key, which is the same for every attempt at one message. */
  key: string;
  signal: AbortSignal;
}

/**
 * An adapter's `send`. It tries once, and returns the message's id. It throws `unavailable` if another try may work.
 */
export type Sender<Name extends AdapterName> = (attempt: SendAttempt<SendingSettings<Name>>) => Promise<string>;

export type SendError = SluiceError & { retryAfterMs?: number };

/**
 * Sends a request, and throws unless its status is 2xx. The host may be private, since the app's author wrote the URL.
 * Redirects are not followed.
 */
export async function postTo(outgoing: Omit<HttpRequest, "hostPolicy">): Promise<HttpResponse> {
  const hostPolicy = { allowed: [], blocked: [], allowsPrivate: () => true };
  const answer = await sendHttp({ ...outgoing, hostPolicy });
  const { ok, status, headers } = answer;
  if (ok) return answer;
  const said = excerpt(bodyText(answer).trim(), 2000);
  const error = new SluiceError(failureCodeOf(status), `It answered with status ${status}${said ? `: ${said}` : "."}`);
  throw Object.assign(error, { retryAfterMs: retryAfterMs(headers["retry-after"]) });
}

/** The error for a setting that is missing from a provider's config. */
export function missingSettingError(what: string): SluiceError {
  return new SluiceError("not_set_up", `Add ${what} to the provider's config.`);
}

import type { SendingSettings } from "@/lib/core/catalog/channel-adapters";
import { payloadFieldsOf } from "@/lib/core/catalog/channel-providers";
import { SluiceError } from "@/lib/core/errors";
import { asText, type Json, parseJson } from "@/lib/core/json";
import { limits } from "@/lib/core/limits";
import { rendererFor } from "@/lib/core/rules/activation";
import { missingSettingError, postTo, type Sender } from "@/lib/modules/channels/sender";
import { escapedForSlack } from "@/lib/modules/channels/slack/adapter";
import type { ChannelMessage } from "@/lib/store/channels/deliveries";

export { receiver } from "./receiver";

export const send: Sender<"webhook"> = async ({ config, message, key, signal }) => {
  const { url, method, headers } = config;
  if (!url) throw missingSettingError("url");
  const payload = payloadOf(config, message);
  const type = typeof payload === "string" ? "text/plain; charset=utf-8" : "application/json";
  await postTo({
    ...{ url, method, signal, body: asText(payload) },
    headers: [{ "content-type": type }, headers, { "idempotency-key": key }],
  });
  return key;
};

export function payloadOf(
  { url = "", payload_template: template }: SendingSettings<"webhook">,
  written: ChannelMessage,
): Json {
  const leadsToSlack = URL.parse(url)?.hostname === "hooks.slack.com";
  const { text, subject } = written;
  const escaped = { text: escapedForSlack(text), subject: subject && escapedForSlack(subject) };
  if (leadsToSlack && escaped.text.length > limits.slackMessageCharacters) {
    const limit = limits.slackMessageCharacters.toLocaleString("en");
    throw new SluiceError(
      "too_large",
      `Slack cuts a message at ${limit} characters. The slack adapter sends it in parts.`,
    );
  }
  const message = { ...written, ...(leadsToSlack && escaped) };
  if (template === undefined) return message as Json;
  // A template that is JSON text is parsed first, so that a quote in a message can't add a field.
  const parsed = typeof template === "string" ? (parseJson(template) ?? template) : template;
  return rendererFor(payloadFieldsOf(message)).value(parsed, []);
}

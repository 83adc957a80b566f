import { z } from "zod";
import { SluiceError } from "@/lib/core/errors";
import { jsonText, parseJson } from "@/lib/core/json";
import { textOf } from "@/lib/modules/net/exchange";
import { lacks, postTo, type Sender } from "./adapter";

const postResult = z.object({ ok: z.boolean(), ts: z.string().default(""), error: z.string().default("no reason") });
const passingErrors = [
  "ratelimited",
  "rate_limited",
  "internal_error",
  "fatal_error",
  "service_unavailable",
  "request_timeout",
];
const json = { "content-type": "application/json; charset=utf-8" };

export const sendToSlack: Sender = async ({ provider: { config }, message, key, signal }) => {
  const { url, bot_token, api_url, allowed_channel_ids: allowed } = config;
  const text = escapedForSlack([message.subject, message.text].filter(Boolean).join("\n"));
  const content = { text, thread_ts: message.thread, mrkdwn: false, unfurl_links: false, unfurl_media: false };
  const request = { method: "POST", signal, headers: [json, { "idempotency-key": key }] };
  if (!bot_token) {
    if (!url) throw lacks("bot_token or webhook_url");
    await postTo({ ...request, url, body: jsonText(content) });
    return key;
  }

  const channel = message.recipient || config.recipient;
  if (!channel) throw new SluiceError("invalid", "Name a channel as the recipient, here or in the provider's config.");
  if (allowed.length > 0 && !allowed.includes(channel)) {
    throw new SluiceError("forbidden", `${channel} is not among allowed_channel_ids: ${allowed.join(", ")}.`);
  }
  const answer = await postTo({
    ...request,
    url: `${api_url.replace(/\/$/, "")}/chat.postMessage`,
    headers: [...request.headers, { authorization: `Bearer ${bot_token}` }],
    body: jsonText({ channel, ...content }),
  });

  // Slack refuses with status 200.
  const result = postResult.safeParse(parseJson(textOf(answer))).data;
  if (!result) throw new SluiceError("failed", "The answer is not one of Slack's. Check api_url.");
  if (result.ok) return result.ts;
  throw new SluiceError(passingErrors.includes(result.error) ? "unavailable" : "failed", `Slack said ${result.error}.`);
};

/** Mentions and links are written in angle brackets, so with these three escaped there are none. */
export function escapedForSlack(text: string): string {
  return text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
}

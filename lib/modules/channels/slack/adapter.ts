import { LRUCache } from "lru-cache";
import { z } from "zod";
import type { SendingSettings } from "@/lib/core/catalog/channel-adapters";
import { SluiceError } from "@/lib/core/errors";
import { jsonText, parseJson } from "@/lib/core/json";
import { limits } from "@/lib/core/limits";
import { shared } from "@/lib/host/shared";
import { missingSettingError, postTo, type SendAttempt, type Sender } from "@/lib/modules/channels/sender";
import { bodyText } from "@/lib/modules/net/http-request";

export { receiver } from "./receiver";

const postResult = z.object({ ok: z.boolean(), ts: z.string().default(""), error: z.string().default("no reason") });
const temporaryErrors = [
  "ratelimited",
  "rate_limited",
  "internal_error",
  "fatal_error",
  "service_unavailable",
  "request_timeout",
];
const json = { "content-type": "application/json; charset=utf-8" };

/** How far each long message got, so that another attempt doesn't repeat the parts that arrived. */
const progress = shared("slack parts", () => new LRUCache<string, string[]>({ max: 1000 }));

/** Slack silently cuts a long message, so one is sent in parts. Returns the id of the first. */
export const send: Sender<"slack"> = async (attempt) => {
  const { message, key } = attempt;
  const parts = splitForSlack(escapedForSlack([message.subject, message.text].filter(Boolean).join("\n")));
  const sentIds = progress.get(key) ?? [];
  for (const text of parts.slice(sentIds.length)) {
    const partKey = sentIds.length === 0 ? key : `${key}-${sentIds.length + 1}`;
    sentIds.push(await postMessage(text, { ...attempt, key: partKey }));
    progress.set(key, sentIds);
  }
  progress.delete(key);
  return sentIds[0] ?? key;
};

/** A part ends at a line break if there is one near the limit, and never inside an escape or a character. */
function splitForSlack(text: string): string[] {
  const limit = limits.slackMessageCharacters;
  const parts: string[] = [];
  let rest = text;
  while (rest.length > limit) {
    const fitting = rest.slice(0, limit).replace(/(&[a-z]{0,3}|[\ud800-\udbff])$/, "");
    const lineEnd = fitting.lastIndexOf("\n") + 1;
    const part = lineEnd > limit / 2 ? fitting.slice(0, lineEnd) : fitting;
    parts.push(part);
    rest = rest.slice(part.length);
  }
  return [...parts, rest];
}

async function postMessage(
  text: string,
  { config, message, key, signal }: SendAttempt<SendingSettings<"slack">>,
): Promise<string> {
  const { url, bot_token, api_url, allowed_channel_ids: allowed } = config;
  const content = { text, thread_ts: message.thread, mrkdwn: false, unfurl_links: false, unfurl_media: false };
  const request = { method: "POST", signal, headers: [json, { "idempotency-key": key }] };
  if (!bot_token) {
    if (!url) throw missingSettingError("bot_token or webhook_url");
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

  // Slack reports an error in the body, with status 200.
  const result = postResult.safeParse(parseJson(bodyText(answer))).data;
  if (!result) throw new SluiceError("failed", "The answer is not one of Slack's. Check api_url.");
  if (result.ok) return result.ts;
  throw new SluiceError(
    temporaryErrors.includes(result.error) ? "unavailable" : "failed",
    `Slack said ${result.error}.`,
  );
}

/** Escapes `&`, `<` and `>`, so that the text can't contain a Slack mention or link. */
export function escapedForSlack(text: string): string {
  return text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
}

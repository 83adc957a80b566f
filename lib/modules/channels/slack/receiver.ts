import { z } from "zod";
import { isObject, type Json, valueAt } from "@/lib/core/json";
import { hmacOf, type InboundContent, type Receiver, readBody, timingSafeEquals } from "@/lib/modules/channels/inbound";

const allowedSkewSeconds = 300;

/** Slack's Events API. */
export const receiver: Receiver = {
  isGenuine({ headers, body }, { check, secret }) {
    const sentAt = headers.get("x-slack-request-timestamp") ?? "";
    const isFresh = Math.abs(Date.now() / 1000 - Number(sentAt)) <= allowedSkewSeconds;
    return isFresh && timingSafeEquals(headers.get(check.header) ?? "", `v0=${hmacOf(secret, `v0:${sentAt}:`, body)}`);
  },
  read: (request, { allowedChannels }) => readEvent(readBody(request).payload, allowedChannels),
};

const slackChallenge = z.object({ type: z.literal("url_verification"), challenge: z.string() });

/** A message that a person wrote. Edits and bots are left out, or the app would answer its own replies for ever. */
const slackMessage = z.object({
  type: z.enum(["message", "app_mention"]),
  subtype: z.enum(["file_share", "thread_broadcast"]).optional(),
  bot_id: z.null().optional(),
  user: z.string(),
  text: z.string().trim().min(1),
  channel: z.string(),
  ts: z.string(),
  thread_ts: z.string().optional(),
});

function readEvent(envelope: Json, allowed: string[]): InboundContent {
  const asked = slackChallenge.safeParse(envelope).data;
  if (asked) return { type: "challenge", challenge: asked.challenge };
  const event = valueAt(envelope, ["event"]);
  const written = slackMessage.safeParse(event).data;
  if (!written || !isObject(event) || (allowed.length > 0 && !allowed.includes(written.channel))) {
    return { type: "ignored" };
  }

  const { user, text, channel, ts, thread_ts: thread = ts } = written;
  return {
    type: "event",
    // A mention comes twice, as `message` and as `app_mention`, under two event ids.
    id: `${channel}/${ts}`,
    source: user,
    message: text.replaceAll("&lt;", "<").replaceAll("&gt;", ">").replaceAll("&amp;", "&"),
    payload: { ...event, thread_ts: thread },
    replyTo: { recipient: channel, thread },
  };
}

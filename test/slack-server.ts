import { createHmac } from "node:crypto";
import { isObject, type JsonObject } from "@/lib/core/json";
import { startWebServer } from "./web-server";

export const botToken = "xoxb-loopback";
export const signingSecret = "loopback-signing-secret";

/** Slack's `chat.postMessage`, which refuses with status 200, and an incoming webhook, which answers in plain text. */
export async function startSlackServer() {
  const posted: JsonObject[] = [];
  const server = await startWebServer(({ method, path, headers, json }) => {
    const sent = isObject(json) && headers["content-type"]?.startsWith("application/json") ? json : {};
    // Slack cuts a long text, and still answers that all is well.
    const message = typeof sent.text === "string" ? { ...sent, text: sent.text.slice(0, 40_000) } : sent;
    if (path === "/services/hook") {
      return message.text && posted.push(message) ? { body: "ok" } : { status: 400, body: "no_text" };
    }
    const error =
      (method !== "POST" || path !== "/api/chat.postMessage" ? "unknown_method" : "") ||
      (headers.authorization ? "" : "not_authed") ||
      (headers.authorization === `Bearer ${botToken}` ? "" : "invalid_auth") ||
      (/^[CDG][A-Z\d]+$/.test(String(message.channel)) ? "" : "channel_not_found") ||
      (message.text ? "" : "no_text");
    if (error) return { body: { ok: false, error } };
    return { body: { ok: true, channel: message.channel, ts: `1800000000.00010${posted.push(message)}`, message } };
  });
  return { ...server, posted, apiUrl: `${server.url}/api`, webhookUrl: `${server.url}/services/hook` };
}

/** A request as the Events API signs it. */
export function fromSlack(payload: object, { secret = signingSecret, ageSeconds = 0 } = {}) {
  const body = JSON.stringify(payload);
  const sentAt = String(Math.floor(Date.now() / 1000) - ageSeconds);
  const signature = `v0=${createHmac("sha256", secret).update(`v0:${sentAt}:${body}`).digest("hex")}`;
  return {
    body,
    headers: {
      "content-type": "application/json",
      "x-slack-request-timestamp": sentAt,
      "x-slack-signature": signature,
    },
  };
}

export function slackMessage(event: object = {}) {
  return {
    type: "event_callback",
    event_id: "Ev1",
    event: { type: "message", channel: "C1", user: "U1", text: "Hello", ts: "1700000000.000100", ...event },
  };
}

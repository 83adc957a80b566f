import { createHash, createHmac, timingSafeEqual } from "node:crypto";
import type { ChannelEvent } from "@/lib/core/catalog/channels";
import type { InboundCheck } from "@/lib/core/catalog/inbound-check";
import { SluiceError } from "@/lib/core/errors";
import type { ReplyRoute } from "@/lib/core/events/accepted-event";
import { type Json, parseJson } from "@/lib/core/json";
import { limits } from "@/lib/core/limits";

/** An HTTP request to a provider. `body` is the bytes as they were sent, which a signature covers. */
export interface InboundRequest {
  headers: Headers;
  body: Buffer;
}

/** An event that a receiver has read from a request. It starts a turn, unless the provider's filter drops it. */
export interface InboundEvent extends Pick<ChannelEvent, "source" | "message" | "payload"> {
  type: "event";
  /** The sender's id for this event, if it has one. A later event with the same id is dropped as a duplicate. */
  id?: string;
  /** Where a reply to this event is sent, such as a channel and a thread. */
  replyTo?: Omit<ReplyRoute, "provider">;
}

/**
 * What a request turned out to be: an event, a `challenge` that the sender wants echoed to verify the address, or
 * something to acknowledge and ignore, such as a bot's own message.
 */
export type InboundContent = InboundEvent | { type: "challenge"; challenge: string } | { type: "ignored" };

/** The part of an adapter that takes requests. */
export interface Receiver {
  /** Whether the request holds the provider's secret, or is signed with it. */
  isGenuine(request: InboundRequest, expected: { check: InboundCheck; secret: string }): boolean;
  /** Parses a request that has been authenticated. */
  read(request: InboundRequest, provider: { providerName: string; allowedChannels: string[] }): InboundContent;
}

/** The HMAC-SHA256 of `prefix` followed by `body`, in hexadecimal, for checking a request's signature. */
export function hmacOf(secret: string, prefix: string, body: Buffer): string {
  return createHmac("sha256", secret).update(prefix).update(body).digest("hex");
}

/** A request's body as text, and as a `payload`: parsed if it is JSON or a form, and otherwise the same text. */
export function readBody({ headers, body }: InboundRequest): { text: string; payload: Json } {
  const text = new TextDecoder().decode(body);
  return { text, payload: payloadOf(text, headers.get("content-type")?.toLowerCase() ?? "") };
}

function payloadOf(text: string, contentType: string): Json {
  if (text.trim() === "") return {};
  const json = parseJson(text);
  if (json === undefined) {
    if (contentType.includes("json")) throw new SluiceError("invalid", "The request is not valid JSON.");
    return contentType.includes("x-www-form-urlencoded") ? Object.fromEntries(new URLSearchParams(text)) : text;
  }
  if (!isDeeperThan(json, limits.fileDepth)) return json;
  throw new SluiceError("invalid", `A payload may be nested ${limits.fileDepth} levels deep at most.`);
}

function isDeeperThan(value: Json, levels: number): boolean {
  if (typeof value !== "object" || value === null) return false;
  return levels === 0 || Object.values(value).some((item) => isDeeperThan(item, levels - 1));
}

export function timingSafeEquals(given: string, expected: string): boolean {
  const digest = (text: string) => createHash("sha256").update(text).digest();
  return timingSafeEqual(digest(given), digest(expected));
}

import { createHmac, hkdfSync } from "node:crypto";
import { settings } from "@/lib/host/settings";
import type { Indexed } from "@/lib/store/audit/terms";

const keys = new Map<string, Buffer>();

function sign(...parts: (string | Uint8Array)[]): Buffer<ArrayBuffer> {
  const { secret } = settings();
  const key = keys.get(secret) ?? Buffer.from(hkdfSync("sha256", secret, "", "sluice audit chain", 32));
  keys.set(secret, key);
  return parts.reduce((hmac, part) => hmac.update(part), createHmac("sha256", key)).digest();
}

/**
 * The hash that a stream's row stores. It can't be computed without the secret, so deleting the last events is
 * detected.
 */
export function sealOf(streamId: string, lastLink?: Uint8Array): Buffer<ArrayBuffer> {
  return sign(JSON.stringify(["seal", streamId]), lastLink ?? "");
}

type Linked = { seq: number; type: string; at: string; json: string } & Partial<Indexed>;

/**
 * An event's hash in the chain. It covers the seal of the event before, `json` exactly as stored, and its audit entry.
 */
export function linkOf(seal: Uint8Array, { seq, type, at, json, entry, terms }: Linked): Buffer {
  const audit = entry || terms ? [entry, terms] : [];
  return sign(JSON.stringify(["link", seq, type, at, ...audit]), seal, json);
}

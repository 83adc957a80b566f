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

/** What a stream's row holds. It can't be made from the events without the secret, so a cut tail can't be hidden. */
export function sealOf(streamId: string, lastLink?: Uint8Array): Buffer<ArrayBuffer> {
  return sign(JSON.stringify(["seal", streamId]), lastLink ?? "");
}

type Linked = { seq: number; type: string; at: string; json: string } & Partial<Indexed>;

/** An event's link, over the seal before it, over `json` exactly as stored, and over what lists it in the audit log. */
export function linkOf(seal: Uint8Array, { seq, type, at, json, entry, terms }: Linked): Buffer {
  const listing = entry || terms ? [entry, terms] : [];
  return sign(JSON.stringify(["link", seq, type, at, ...listing]), seal, json);
}

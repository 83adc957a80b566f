import { createCipheriv, createDecipheriv, hkdfSync, randomBytes } from "node:crypto";
import { settings } from "@/lib/host/settings";

const nonceBytes = 12;
const authTagLength = 16;

function key(): Buffer {
  return Buffer.from(hkdfSync("sha256", settings().secret, "", "sluice credentials", 32));
}

/** Encrypts `text` so that it opens only under the same `label`, and can't be moved to another row. */
export function seal(text: string, label: string): Uint8Array<ArrayBuffer> {
  const nonce = randomBytes(nonceBytes);
  const cipher = createCipheriv("aes-256-gcm", key(), nonce, { authTagLength }).setAAD(Buffer.from(label));
  const body = Buffer.concat([cipher.update(text, "utf8"), cipher.final()]);
  return new Uint8Array(Buffer.concat([nonce, cipher.getAuthTag(), body]));
}

/**
 * Decrypts what `seal` made. Returns nothing if it was encrypted under another secret or label, or has been changed.
 */
export function unseal(sealed: Uint8Array, label: string): string | undefined {
  const bodyStart = nonceBytes + authTagLength;
  try {
    const decipher = createDecipheriv("aes-256-gcm", key(), sealed.subarray(0, nonceBytes), { authTagLength });
    decipher.setAAD(Buffer.from(label)).setAuthTag(sealed.subarray(nonceBytes, bodyStart));
    return Buffer.concat([decipher.update(sealed.subarray(bodyStart)), decipher.final()]).toString("utf8");
  } catch {
    return undefined;
  }
}

import { createHash, randomBytes } from "node:crypto";

export function randomToken(): string {
  return randomBytes(24).toString("hex");
}

/** What is stored in a token's place. A token is too random to guess, so a fast hash will do. */
export function hashOfToken(token: string): string {
  return createHash("sha256").update(token).digest("hex");
}

import { SluiceError } from "@/lib/core/errors";
import { limits } from "@/lib/core/limits";
import { db } from "@/lib/store/db";
import { hashOfToken } from "./random-token";

const { perEmail, perClient, minutes } = limits.wrongPasswords;

/** The name is hashed, since people sometimes type their password into the email field. */
const keyOf = (kind: "email" | "client", name: string) => `${kind}:${hashOfToken(name)}`;

/**
 * Runs `isRight`, unless this email address or this client has been wrong too often. A try is counted before it is
 * checked, so that many at once can't exceed the limit.
 */
export async function tryPassword(who: { email: string; client?: string }, isRight: () => Promise<boolean>) {
  const client = who.client && keyOf("client", who.client);
  await db().passwordTries.deleteMany({ where: { endsAt: { lte: new Date() } } });
  if (client) await countTry(client, perClient);
  await countTry(keyOf("email", who.email), perEmail);
  if (!(await isRight())) return false;

  await forgetTries(who.email);
  if (client) await db().passwordTries.updateMany({ where: { key: client }, data: { count: { decrement: 1 } } });
  return true;
}

export async function forgetTries(email: string): Promise<void> {
  await db().passwordTries.deleteMany({ where: { key: keyOf("email", email) } });
}

async function countTry(key: string, most: number): Promise<void> {
  const { count, endsAt } = await db().passwordTries.upsert({
    where: { key },
    create: { key, count: 1, endsAt: new Date(Date.now() + minutes * 60_000) },
    update: { count: { increment: 1 } },
  });
  if (count <= most) return;
  const wait = Math.ceil((endsAt.getTime() - Date.now()) / 60_000);
  throw new SluiceError("rate_limited", `Too many wrong passwords. Try again in ${wait} min, or ask for a reset link.`);
}

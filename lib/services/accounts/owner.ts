import { newId } from "@/lib/core/ids";
import { limits } from "@/lib/core/limits";
import { settings } from "@/lib/host/settings";
import { SetupError } from "@/lib/host/setup-error";
import { batchedLookup } from "@/lib/store/batched-lookup";
import { db } from "@/lib/store/db";
import { sql } from "@/lib/store/direct-query";
import { recordChange } from "@/lib/store/log/streams";
import type { Actor } from "./actor";
import { hashOfToken, randomToken } from "./random-token";

/** The id is fixed, so that processes that start together create only one owner. */
const ownerId = "usr_owner";

const actorColumns = { id: true, email: true, role: true } as const;

const findUser = batchedLookup<Actor>(
  (ids) => sql`SELECT id AS key, id, email, role FROM users WHERE id = ANY(${ids})`,
);

/** Creates the owner, or brings their address up to date with `SLUICE_OWNER_EMAIL`. */
export async function ensureOwner(): Promise<Actor> {
  const email = settings().ownerEmail.toLowerCase();
  const owner = await findOwner();
  if (owner.email === email) return owner;
  if (await db().user.count({ where: { email, id: { not: ownerId } } })) {
    throw new SetupError(`SLUICE_OWNER_EMAIL is ${email}, which another user has. Give the owner another address.`);
  }
  return db().$transaction(async (tx) => {
    const renamed = await tx.user.update({ where: { id: ownerId }, data: { email }, select: actorColumns });
    const deed = `given the address ${email}`;
    await recordChange(tx, { userId: ownerId, subject: "user", id: ownerId, name: owner.email, deed });
    return renamed;
  });
}

/** The owner, who is created if missing. */
export async function findOwner(): Promise<Actor> {
  const owner = await findUser(ownerId);
  if (owner) return owner;

  await db().user.createMany({
    data: {
      id: ownerId,
      name: "Owner",
      email: settings().ownerEmail.toLowerCase(),
      emailVerified: true,
      role: "owner",
    },
    skipDuplicates: true,
  });
  return db().user.findUniqueOrThrow({ where: { id: ownerId }, select: actorColumns });
}

export function loginLinkIdentifier(token: string): string {
  return `login-link:${hashOfToken(token)}`;
}

/** An address that signs the owner in, once. */
export async function createLoginLink(origin = settings().publicUrl): Promise<string> {
  const owner = await findOwner();
  const token = randomToken();
  await db().verification.create({
    data: {
      id: newId("ver"),
      identifier: loginLinkIdentifier(token),
      value: owner.id,
      expiresAt: new Date(Date.now() + limits.loginLinkMinutes * 60_000),
    },
  });
  return `${origin}/login/${token}`;
}

import { z } from "zod";
import { SluiceError } from "@/lib/core/errors";
import { limits } from "@/lib/core/limits";
import { outranks } from "@/lib/core/roles";
import { settings } from "@/lib/host/settings";
import { type Db, db } from "@/lib/store/db";
import type { Actor } from "./actor";
import { signInAs } from "./auth";
import { forgetTries } from "./password-tries";
import { hashNewPassword, storePassword } from "./passwords";
import { hashOfToken, randomToken } from "./random-token";

export const joinForm = z.object({ token: z.string(), password: z.string() });

/** An address at which the user's password can be chosen, once. Their earlier link stops working. */
export async function makePasswordLink(tx: Db, maker: Actor, userId: string): Promise<string> {
  const token = randomToken();
  const expiresAt = new Date(Date.now() + limits.passwordLinkDays * 86_400_000);
  const link = { hash: hashOfToken(token), makerId: maker.id, expiresAt };
  await tx.passwordLink.upsert({ where: { userId }, create: { userId, ...link }, update: link });
  return `${settings().publicUrl}/join/${token}`;
}

/**
 * The user that a link is for, while it is valid. Reading it doesn't use it up, since a chat program may preview it.
 */
export async function readPasswordLink(token: string) {
  const link = await db().passwordLink.findUnique({
    where: { hash: hashOfToken(token), expiresAt: { gt: new Date() } },
    include: { user: { include: { _count: { select: { accounts: true } } } } },
  });
  if (!link) return undefined;

  // Its creator has seen the link, so it is valid only while they still have the right to create it.
  const maker = await db().user.findUnique({ where: { id: link.makerId, removedAt: null } });
  const { id, email, role, _count } = link.user;
  return maker && outranks(maker.role, role) ? { id, email, isInvitation: _count.accounts === 0 } : undefined;
}

/** Sets the password, and gives the `Set-Cookie` lines that sign the browser in. */
export async function redeemPasswordLink({ token, password }: z.output<typeof joinForm>, headers: Headers) {
  const spent = new SluiceError("not_found", "This link was used or has expired. Ask an admin for a new one.");
  const user = await readPasswordLink(token);
  if (!user) throw spent;

  const hash = await hashNewPassword(password);
  await db().$transaction(async (tx) => {
    const { count } = await tx.passwordLink.deleteMany({ where: { hash: hashOfToken(token) } });
    if (count === 0) throw spent;
    await storePassword(tx, user, hash);
  });
  await forgetTries(user.email);
  return signInAs(user.id, headers);
}

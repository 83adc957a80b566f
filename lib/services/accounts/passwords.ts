import { hashPassword, verifyPassword } from "better-auth/crypto";
import { z } from "zod";
import { SluiceError } from "@/lib/core/errors";
import { newId } from "@/lib/core/ids";
import { limits } from "@/lib/core/limits";
import { storable } from "@/lib/core/text";
import { logger } from "@/lib/host/logger";
import { settings } from "@/lib/host/settings";
import { parseForm } from "@/lib/services/settings/model-forms";
import { type Db, db } from "@/lib/store/db";
import { recordChange } from "@/lib/store/log/streams";
import type { Actor } from "./actor";
import { signInAs } from "./auth";
import { tryPassword } from "./password-tries";
import { recordRefusedSignIn } from "./record-sign-ins";

/** Marks the account row that holds a user's password. They may have another, for single sign-on. */
const providerId = "credential";

const { shortestPassword, longestPassword } = limits;
const lengthRule = `A password has ${shortestPassword} to ${longestPassword} characters.`;
const newPassword = z.string().min(shortestPassword, lengthRule).max(longestPassword, lengthRule);

export const signInForm = z.object({
  email: z.string().trim().toLowerCase().max(254).transform(storable),
  password: z.string(),
});

export const passwordChange = z.object({ current: z.string().default(""), password: z.string() });

/** The `Set-Cookie` lines that sign a browser in. `client` is its network address. */
export async function signIn(
  { email, password }: z.output<typeof signInForm>,
  headers: Headers,
  client?: string,
): Promise<string[]> {
  const account = await db().account.findFirst({ where: { providerId, user: { email } } });
  const isRight = await tryPassword({ email, client }, () => matches(password, account?.password));
  if (isRight && account) return signInAs(account.userId, headers);
  // The response doesn't wait for the audit entry, so that its timing doesn't reveal who has an account.
  recordRefusedSignIn({ email }, { method: "password", reason: "The password was wrong." }, headers).catch((err) =>
    logger.error({ err }, "Could not record a refused sign-in"),
  );
  throw new SluiceError("unauthorized", "That email address or password is wrong.");
}

/**
 * Someone who signs in only through the company's provider can't give themselves a password, with which they could
 * still get in after the provider had shut them out. The owner can always get in, by a link.
 */
export async function passwordStatusOf(actor: Actor): Promise<"set" | "unset" | "not_allowed"> {
  const accounts = await db().account.findMany({ where: { userId: actor.id }, select: { providerId: true } });
  if (accounts.some((account) => account.providerId === providerId)) return "set";
  return accounts.length > 0 && settings().oidc && actor.role !== "owner" ? "not_allowed" : "unset";
}

/** Changes the password, and signs out every browser but the one whose session is `keptSessionId`. */
export async function changePassword(
  actor: Actor,
  { current, password }: z.output<typeof passwordChange>,
  keptSessionId?: string,
): Promise<void> {
  if ((await passwordStatusOf(actor)) === "not_allowed") {
    throw new SluiceError("forbidden", "You use single sign-on. If you need a password too, ask an admin for a link.");
  }
  const hash = await hashNewPassword(password);
  const account = await db().account.findFirst({ where: { providerId, userId: actor.id } });
  if (account && !(await tryPassword({ email: actor.email }, () => matches(current, account.password)))) {
    throw new SluiceError("invalid", "Your current password is wrong. Type it again.");
  }
  await db().$transaction((tx) => storePassword(tx, actor, hash, keptSessionId));
}

export async function hashNewPassword(password: string): Promise<string> {
  return hashPassword(parseForm(newPassword, password));
}

/**
 * Stores a password's hash, deletes the user's password link, and signs out their browsers other than `keptSessionId`.
 */
export async function storePassword(tx: Db, user: Pick<Actor, "id" | "email">, hash: string, keptSessionId?: string) {
  const userId = user.id;
  // The update also locks the user, so that two changes at once leave one password.
  await tx.user.update({ where: { id: userId }, data: { updatedAt: new Date() } });
  await tx.account.deleteMany({ where: { providerId, userId } });
  await tx.account.create({
    data: { id: newId("acc"), userId, accountId: userId, providerId, password: hash },
  });
  await tx.passwordLink.deleteMany({ where: { userId } });
  await tx.browserSession.deleteMany({ where: { userId, id: { not: keptSessionId } } });
  await recordChange(tx, { userId, subject: "user", id: userId, name: user.email, deed: "given a new password" });
}

/** Takes as long with no hash as with one, so that the timing doesn't reveal who has an account. */
async function matches(password: string, hash: string | null | undefined): Promise<boolean> {
  if (hash) return verifyPassword({ password, hash });
  await hashPassword(password);
  return false;
}

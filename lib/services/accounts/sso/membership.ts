import { z } from "zod";
import type { OidcSettings } from "@/lib/host/settings";
import { db, joinTransaction } from "@/lib/store/db";
import { recordChange } from "@/lib/store/log/streams";
import { accountPrefixOf } from "./provider";
import type { SignInRefusal } from "./refusals";

/** Only ASCII, checked before the case is changed: some other letters, such as the Kelvin sign, turn into ASCII ones. */
const address = z.email({ pattern: z.regexes.html5Email }).max(254);

interface Attempt {
  /** As the provider sent them. */
  profile: { email?: unknown; emailVerified?: unknown };
  /** The existing user whom it would sign in, if there is one. */
  userId?: string;
  /** Whether this account at the provider has signed in before. */
  isKnown: boolean;
}

/** What the audit log says of each refusal. */
export const auditReasons = {
  unverified: "The provider has not verified the address.",
  domain: "The address is not in an allowed domain.",
  removed: "They were removed from the team.",
  other_account: "The address belongs to another account at the provider than before.",
} satisfies Partial<Record<SignInRefusal, string>>;

/** Why someone whom the provider has identified may not sign in, or nothing if they may. It is asked every time. */
export async function refusalOf(
  { profile, userId, isKnown }: Attempt,
  oidc: OidcSettings,
): Promise<keyof typeof auditReasons | undefined> {
  if (profile.emailVerified !== true) return "unverified";
  const domain = address.safeParse(profile.email).data?.toLowerCase().split("@")[1];
  if (!domain || !oidc.domains.includes(domain)) return "domain";
  if (!userId) return undefined;

  const user = await db().user.findUniqueOrThrow({ where: { id: userId }, include: { accounts: true } });
  if (user.removedAt) return "removed";
  // A provider may give a former employee's address to someone new, who must not get their chats and role.
  const isLinked = user.accounts.some(({ accountId }) => accountId.startsWith(accountPrefixOf(oidc)));
  return isLinked && !isKnown ? "other_account" : undefined;
}

/** Records a user's first single sign-on. That also accepts their invitation, so its link stops working. */
export function recordFirstSignOn(userId: string): Promise<void> {
  return joinTransaction(async (tx) => {
    const { email, accounts } = await tx.user.findUniqueOrThrow({ where: { id: userId }, include: { accounts: true } });
    if (accounts.length === 1) await tx.passwordLink.deleteMany({ where: { userId } });
    await recordChange(tx, { userId, subject: "user", id: userId, name: email, deed: "linked to single sign-on" });
  });
}

import type { BetterAuthPlugin, Session } from "better-auth";
import type { EventData } from "@/lib/core/events/types";
import { excerpt } from "@/lib/core/text";
import { db, joinTransaction } from "@/lib/store/db";
import { noteOnServer } from "@/lib/store/log/streams";

/**
 * Adds an audit entry whenever better-auth creates a browser session, which every way of signing in does. That is
 * before the cookie is set, so a sign-in that can't be recorded fails.
 */
export const recordSignIns = {
  id: "sluice-audit",
  init: () => ({ options: { databaseHooks: { session: { create: { after: recordSignIn } } } } }),
} satisfies BetterAuthPlugin;

async function recordSignIn({ userId, userAgent }: Session, request?: { path?: string } | null): Promise<void> {
  const path = request?.path ?? "";
  const method = path === "/login-link" ? "link" : path.includes("/callback") ? "sso" : "password";
  const data = { userId, method, userAgent: shortened(userAgent) } as const;
  await joinTransaction((tx) => noteOnServer(tx, { type: "user.signed_in", data }));
}

/**
 * Records a refused sign-in, but only for an address that is or was in the team. These entries are never erased, so a
 * stranger must not be able to add any number of them, and what was typed as an address may be a password.
 */
export async function recordRefusedSignIn(
  user: { id: string } | { email: string },
  { method, reason }: Pick<EventData["user.sign_in_refused"], "method" | "reason">,
  headers: Headers,
): Promise<void> {
  const userId = (await db().user.findUnique({ where: user }))?.id;
  if (!userId) return;
  const data = { userId, method, reason, userAgent: shortened(headers.get("user-agent")) };
  await joinTransaction((tx) => noteOnServer(tx, { type: "user.sign_in_refused", data }));
}

function shortened(userAgent: string | null | undefined): string | undefined {
  return userAgent ? excerpt(userAgent, 300) : undefined;
}

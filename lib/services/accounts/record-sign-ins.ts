import type { BetterAuthPlugin, Session } from "better-auth";
import { excerpt } from "@/lib/core/text";
import { joinTransaction } from "@/lib/store/db";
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
  const data = { userId, method, userAgent: userAgent ? excerpt(userAgent, 300) : undefined } as const;
  await joinTransaction((tx) => noteOnServer(tx, { type: "user.signed_in", data }));
}

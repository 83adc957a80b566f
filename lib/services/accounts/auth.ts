import { createHmac } from "node:crypto";
import { type BetterAuthOptions, type BetterAuthPlugin, betterAuth } from "better-auth";
import { prismaAdapter } from "better-auth/adapters/prisma";
import { createAuthEndpoint } from "better-auth/api";
import { setSessionCookie } from "better-auth/cookies";
import { z } from "zod";
import { roles } from "@/lib/core/roles";
import { logger } from "@/lib/host/logger";
import { settings } from "@/lib/host/settings";
import { shared } from "@/lib/host/shared";
import { db } from "@/lib/store/db";
import type { Actor } from "./actor";
import { loginLinkIdentifier } from "./owner";
import { recordSignIns } from "./record-sign-ins";

/**
 * A plugin for signing in by link or by password. Better-auth's own need a public email address, which
 * `owner@localhost` is not.
 */
const signInPlugin = {
  id: "sluice",
  endpoints: {
    signInAs: createAuthEndpoint.serverOnly(
      { method: "POST", body: z.object({ userId: z.string() }) },
      async (request) => {
        const store = request.context.internalAdapter;
        const user = await store.findUserById(request.body.userId);
        if (user) await setSessionCookie(request, { user, session: await store.createSession(user.id) });
      },
    ),
    redeemLoginLink: createAuthEndpoint(
      "/login-link",
      { method: "POST", body: z.object({ token: z.string() }) },
      async (request) => {
        const store = request.context.internalAdapter;
        const link = await store.consumeVerificationValue(loginLinkIdentifier(request.body.token));
        const user = link && (await store.findUserById(link.value));
        if (user) await setSessionCookie(request, { user, session: await store.createSession(user.id) });
        return { signedIn: Boolean(user) };
      },
    ),
  },
} satisfies BetterAuthPlugin;

/** What every better-auth instance here has in common, so that each accepts the others' browser sessions. */
export function authOptions() {
  const { publicUrl, secret } = settings();
  const { port } = new URL(publicUrl);
  return {
    baseURL: publicUrl,
    secret: createHmac("sha256", secret).update("sign-in").digest("hex"),
    database: prismaAdapter(db(), { provider: "postgresql" }),
    user: {
      additionalFields: {
        role: { type: [...roles], defaultValue: "member", input: false },
        removedAt: { type: "date", required: false, input: false },
      },
    },
    session: { modelName: "browserSession", expiresIn: 30 * 24 * 3600, disableSessionRefresh: true },
    // Browsers send a host's cookies to all its ports, so the name keeps two servers apart.
    advanced: { cookiePrefix: port ? `sluice-${port}` : "sluice" },
    telemetry: { enabled: false },
    logger: { log: (level, message) => logger[level](message) },
    plugins: [signInPlugin, recordSignIns],
  } satisfies BetterAuthOptions;
}

const auth = () => shared("auth", () => betterAuth(authOptions()));

export async function actorOfBrowser(headers: Headers): Promise<Actor | undefined> {
  const user = (await auth().api.getSession({ headers }))?.user;
  return user && !user.removedAt ? { id: user.id, email: user.email, role: user.role } : undefined;
}

export async function browserSessionId(headers: Headers): Promise<string | undefined> {
  return (await auth().api.getSession({ headers }))?.session.id;
}

/** The `Set-Cookie` lines for a user who has proved who they are. */
export async function signInAs(userId: string, headers: Headers): Promise<string[]> {
  return (await auth().api.signInAs({ body: { userId }, headers, returnHeaders: true })).headers.getSetCookie();
}

/** The `Set-Cookie` lines that sign a browser in, or nothing for a link that is used, expired or unknown. */
export async function redeemLoginLink(token: string, headers: Headers): Promise<string[] | undefined> {
  const answer = await auth().api.redeemLoginLink({ body: { token }, headers, returnHeaders: true });
  return answer.response.signedIn ? answer.headers.getSetCookie() : undefined;
}

/** Ends the browser's session on the server, and gives the `Set-Cookie` lines that clear it in the browser. */
export async function signOut(headers: Headers): Promise<string[]> {
  return (await auth().api.signOut({ headers, returnHeaders: true })).headers.getSetCookie();
}

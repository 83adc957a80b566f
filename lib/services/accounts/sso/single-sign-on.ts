import { once } from "node:events";
import { betterAuth } from "better-auth";
import { genericOAuth } from "better-auth/plugins/generic-oauth";
import { SluiceError } from "@/lib/core/errors";
import { newId } from "@/lib/core/ids";
import { returnPathOf, signInPath } from "@/lib/core/return-path";
import { logger } from "@/lib/host/logger";
import { type OidcSettings, settings } from "@/lib/host/settings";
import { authOptions } from "@/lib/services/accounts/auth";
import { findOwner } from "@/lib/services/accounts/owner";
import { recordRefusedSignIn } from "@/lib/services/accounts/record-sign-ins";
import { auditReasons, recordFirstSignOn, refusalOf } from "./membership";
import { describeProvider, providerId } from "./provider";

const providerTimeoutMs = 10_000;

/** Where the browser goes next, and the `Set-Cookie` lines that it takes along. */
interface Redirect {
  location: string;
  cookies: string[];
}

/** Sends the browser to the provider. `next` in the request's address is the page to open after signing in. */
export function startSingleSignOn({ url, headers }: Request): Promise<Redirect> {
  const callbackURL = returnPathOf(new URL(url).searchParams.get("next"));
  const body = { provider: providerId, callbackURL, errorCallbackURL: signInPath(callbackURL) };
  return withProvider(body.errorCallbackURL, headers, (auth) =>
    auth.api.signInSocial({ body, headers, asResponse: true }),
  );
}

/** Takes the browser back from the provider. It is signed in, or sent to the sign-in page with an `error`. */
export async function finishSingleSignOn({ url, headers }: Request): Promise<Redirect> {
  // The owner must exist first, so that nobody joins as a member under the owner's address.
  await findOwner();
  const query = Object.fromEntries(new URL(url).searchParams);
  const redirect = await withProvider("/login", headers, (auth) =>
    auth.api.callbackOAuth({ method: "GET", params: { id: providerId }, query, headers, asResponse: true }),
  );
  if (query.error)
    logger.warn({ error: query.error, description: query.error_description }, "The sign-in provider refused");
  return redirect;
}

/**
 * Runs one step on a better-auth instance of its own. An instance waits for the provider before it does anything, so
 * on the shared one a provider that is down would also stop passwords and signed-in browsers.
 */
async function withProvider(
  errorPath: string,
  requestHeaders: Headers,
  step: (auth: Awaited<ReturnType<typeof createAuth>>) => Promise<Response>,
): Promise<Redirect> {
  const { oidc } = settings();
  if (!oidc) throw new SluiceError("not_found", "Single sign-on is not set up. Set the four SLUICE_OIDC_ settings.");
  const deadline = AbortSignal.timeout(providerTimeoutMs);
  try {
    const { headers, status } = await Promise.race([
      createAuth(oidc, requestHeaders, deadline).then(step),
      once(deadline, "abort").then(() => Promise.reject(deadline.reason)),
    ]);
    const location = headers.get("location");
    if (!location) throw new Error(`Better-auth answered ${status}, with no redirect.`);
    return { location, cookies: headers.getSetCookie() };
  } catch (err) {
    logger.error({ err, issuer: oidc.issuer }, "Single sign-on failed");
    return { location: `${errorPath}${errorPath.includes("?") ? "&" : "?"}error=unreachable`, cookies: [] };
  }
}

const withoutTokens = { accessToken: null, refreshToken: null, idToken: null };

async function createAuth(oidc: OidcSettings, headers: Headers, deadline: AbortSignal) {
  const options = authOptions();
  return betterAuth({
    ...options,
    plugins: [...options.plugins, genericOAuth({ config: [await describeProvider(oidc, deadline)] })],
    onAPIError: { errorURL: "/login" },
    advanced: { ...options.advanced, database: { generateId: ({ model }) => newId(model === "user" ? "usr" : "sso") } },
    user: {
      ...options.user,
      async validateUserInfo({ user, source }) {
        const profile = source.oauth?.profile ?? {};
        const userId = source.action === "create-user" ? undefined : user.id;
        const error = await refusalOf({ profile, userId, isKnown: source.action === "sign-in" }, oidc);
        if (!error) return undefined;
        logger.warn({ email: user.email, reason: error }, "Refused a single sign-on");
        if (userId) await recordRefusedSignIn({ id: userId }, { method: "sso", reason: auditReasons[error] }, headers);
        return { error };
      },
    },
    account: {
      // A cookie, so that someone who is not signed in can't add rows to the database.
      storeStateStrategy: "cookie",
      updateAccountOnSignIn: false,
      // Nobody can sign themselves up, so an existing user's address is one that an admin or the operator gave.
      accountLinking: { requireLocalEmailVerified: false },
    },
    databaseHooks: {
      account: {
        create: {
          // Sluice never calls the provider on a user's behalf, so it keeps none of its tokens.
          before: async (account) => ({ data: { ...account, ...withoutTokens } }),
          after: ({ userId }) => recordFirstSignOn(userId),
        },
      },
    },
  });
}

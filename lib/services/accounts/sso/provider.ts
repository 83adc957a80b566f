import type { GenericOAuthConfig } from "better-auth/plugins/generic-oauth";
import { z } from "zod";
import type { OidcSettings } from "@/lib/host/settings";

/** Names the provider in the callback's address and in its users' account rows. */
export const providerId = "oidc";

const discovery = z.object({
  issuer: z.string(),
  jwks_uri: z.string(),
  userinfo_endpoint: z.string().optional(),
  token_endpoint_auth_methods_supported: z.array(z.string()).default(["client_secret_basic"]),
});

const claims = z.looseObject({ sub: z.string().min(1), email: z.string().optional().catch(undefined) });

/** A subject is unique only within its issuer, so an account's id has both. It starts with this. */
export const accountPrefixOf = ({ issuer }: OidcSettings) => `${issuer} `;

/** Reads the provider's discovery document, and describes the provider to better-auth. */
export async function describeProvider(oidc: OidcSettings, signal: AbortSignal): Promise<GenericOAuthConfig> {
  const discoveryUrl = `${oidc.issuer}/.well-known/openid-configuration`;
  const found = discovery.parse(await readJson(discoveryUrl, { signal }));
  if (found.issuer.replace(/\/+$/, "") !== oidc.issuer) {
    throw new Error(`The provider calls itself ${found.issuer}. Set SLUICE_OIDC_ISSUER to that.`);
  }
  return {
    providerId,
    discoveryUrl,
    clientId: oidc.clientId,
    clientSecret: oidc.clientSecret,
    authentication: found.token_endpoint_auth_methods_supported.includes("client_secret_basic") ? "basic" : "post",
    scopes: ["openid", "email"],
    requireIdTokenVerification: true,
    accountSubject: ({ profile }) => accountPrefixOf(oidc) + profile.sub,

    // Better-auth has verified the ID token by now, and checks afterwards that userinfo is about the same subject. On
    // its own it would skip userinfo for a token that has an address, although some providers verify it only there.
    async getUserInfo({ idToken, accessToken }) {
      if (!idToken) return null;
      let profile = claims.parse(JSON.parse(Buffer.from(idToken.split(".")[1] ?? "", "base64url").toString()));
      if (found.userinfo_endpoint && (!profile.email || profile.email_verified === undefined)) {
        const headers = { authorization: `Bearer ${accessToken}` };
        profile = claims.parse(await readJson(found.userinfo_endpoint, { headers, signal }));
      }
      const { sub, email, email_verified } = profile;
      // Some providers send the claim as a string.
      return { sub, email, name: email, emailVerified: email_verified === true || email_verified === "true" };
    },
  };
}

async function readJson(url: string, init: RequestInit): Promise<unknown> {
  const response = await fetch(url, init);
  if (!response.ok) throw new Error(`${url} answered ${response.status}.`);
  return response.json();
}

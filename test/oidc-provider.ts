import { once } from "node:events";
import { createServer } from "node:http";
import Provider from "oidc-provider";

/**
 * A real OpenID Connect provider on loopback, with one client for the Sluice at `sluiceUrl`. It shows no form: whoever
 * arrives is signed in as `person`, a set of claims, and is turned away while that is unset.
 */
export async function startOidcProvider(sluiceUrl) {
  const server = createServer();
  await once(server.listen(0, "127.0.0.1"), "listening");
  const issuer = `http://127.0.0.1:${server.address().port}`;
  const client = { client_id: "sluice", client_secret: "a secret: with/odd+characters" };
  const idp = {
    person: undefined,
    /** The claims that its ID tokens hold. Userinfo has them all. */
    inIdToken: ["email", "email_verified"],
    isDown: false,
    settings: {
      SLUICE_OIDC_ISSUER: issuer,
      SLUICE_OIDC_CLIENT_ID: client.client_id,
      SLUICE_OIDC_CLIENT_SECRET: client.client_secret,
    },
    close() {
      server.closeAllConnections();
      server.close();
    },
  };

  const provider = new Provider(issuer, {
    clients: [{ ...client, redirect_uris: [`${sluiceUrl}/api/auth/callback/oidc`] }],
    claims: { email: ["email", "email_verified"] },
    conformIdTokenClaims: false,
    cookies: { keys: ["a key for tests"] },
    features: { devInteractions: { enabled: false } },
    ttl: { AccessToken: 60, Grant: 60, IdToken: 60, Interaction: 60, Session: 60 },
    findAccount: (_, sub) => ({
      accountId: sub,
      claims: (use) => ({
        ...Object.fromEntries(
          Object.entries(idp.person).filter(([name]) => use === "userinfo" || idp.inIdToken.includes(name)),
        ),
        sub,
      }),
    }),
  });

  async function interactionResult() {
    if (!idp.person) return { error: "access_denied" };
    const accountId = idp.person.sub;
    const grant = new provider.Grant({ accountId, clientId: client.client_id });
    grant.addOIDCScope("openid email");
    return { login: { accountId }, consent: { grantId: await grant.save() } };
  }

  const answer = provider.callback();
  server.on("request", async (request, response) => {
    if (idp.isDown) response.destroy();
    else if (!request.url.startsWith("/interaction/")) answer(request, response);
    else await provider.interactionFinished(request, response, await interactionResult());
  });
  return idp;
}

import { requireSameOrigin } from "@/app/same-origin";
import { SluiceError } from "@/lib/core/errors";
import type { Actor } from "@/lib/services/accounts/actor";
import { actorOfToken } from "@/lib/services/accounts/tokens";

export function bearerOf(headers: Headers): string | undefined {
  return headers.get("authorization")?.match(/^Bearer +(.+)$/i)?.[1];
}

/** `connectingAppId` is the app that an outside agent is connecting to. */
export async function authenticate(
  { headers, method }: Pick<Request, "headers" | "method">,
  connectingAppId?: string,
): Promise<Actor> {
  const token = bearerOf(headers);
  if (token) {
    const actor = await actorOfToken(token, connectingAppId);
    if (!actor) throw new SluiceError("unauthorized", "That token is unknown or revoked. Create one in Settings.");
    return actor;
  }

  // Imported only here, since better-auth is slow to load and `serveAgent` takes only requests with a token.
  const { actorOfBrowser } = await import("@/lib/services/accounts/auth");
  const actor = await actorOfBrowser(headers);
  if (!actor) throw new SluiceError("unauthorized", "Sign in, or send an API token as `Authorization: Bearer TOKEN`.");
  requireSameOrigin({ headers, method });
  return actor;
}

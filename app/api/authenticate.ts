import { requireSameOrigin } from "@/app/same-origin";
import { SluiceError } from "@/lib/core/errors";
import type { Actor } from "@/lib/services/accounts/actor";
import { actorOfBrowser } from "@/lib/services/accounts/auth";
import { actorOfToken } from "@/lib/services/accounts/tokens";

export function bearerOf(headers: Headers): string | undefined {
  return headers.get("authorization")?.match(/^Bearer +(.+)$/i)?.[1];
}

/** `connectingAppId` is the app that an outside agent is connecting to. */
export async function authenticate({ headers, method }: Request, connectingAppId?: string): Promise<Actor> {
  const token = bearerOf(headers);
  if (token) {
    const actor = await actorOfToken(token, connectingAppId);
    if (!actor) throw new SluiceError("unauthorized", "That token is unknown or revoked. Create one in Settings.");
    return actor;
  }

  const actor = await actorOfBrowser(headers);
  if (!actor) throw new SluiceError("unauthorized", "Sign in, or send an API token as `Authorization: Bearer TOKEN`.");
  requireSameOrigin({ headers, method });
  return actor;
}

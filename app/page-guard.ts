import { headers } from "next/headers";
import { notFound, redirect } from "next/navigation";
import { cache } from "react";
import { isSluiceError } from "@/lib/core/errors";
import { signInPath } from "@/lib/core/return-path";
import type { Actor } from "@/lib/services/accounts/actor";
import { actorOfBrowser } from "@/lib/services/accounts/auth";

/** The signed-in user, or a redirect to sign-in. Every page must call it, as Next can render one without its layout. */
export const requireActor = cache(async (): Promise<Actor> => {
  const sent = await headers();
  return (await actorOfBrowser(sent)) ?? redirect(signInPath(sent.get("x-path")));
});

/** Like `requireActor`, for an admin's page. A member gets the not-found page. */
export async function requireAdminActor(): Promise<Actor> {
  const actor = await requireActor();
  return actor.role === "member" ? notFound() : actor;
}

/** Shows the not-found page when the service finds nothing. */
export async function orNotFound<Value>(lookup: Promise<Value>): Promise<Value> {
  try {
    return await lookup;
  } catch (error) {
    if (isSluiceError(error) && error.code === "not_found") notFound();
    throw error;
  }
}

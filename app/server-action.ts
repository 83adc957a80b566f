import { headers } from "next/headers";
import type { z } from "zod";
import type { ActionResult } from "@/components/data/failure";
import { SluiceError } from "@/lib/core/errors";
import type { Actor } from "@/lib/services/accounts/actor";
import { actorOfBrowser } from "@/lib/services/accounts/auth";
import { failureOf, parseInput } from "./failure";
import { requireSameOrigin } from "./same-origin";

/**
 * A server action for a signed-in browser. A failure is returned, because Next hides the message of one that is
 * thrown.
 */
export function serverAction<Schema extends z.ZodType, Value>(
  schema: Schema,
  run: (actor: Actor, input: z.output<Schema>) => Promise<Value>,
) {
  return async (input: z.input<Schema>): Promise<ActionResult<Value>> => {
    try {
      const request = { method: "POST", headers: await headers() };
      requireSameOrigin(request);
      const actor = await actorOfBrowser(request.headers);
      if (!actor)
        throw new SluiceError("unauthorized", "You are signed out. Sign in from another tab, then try again.");
      return { ok: true, value: await run(actor, parseInput(schema, input)) };
    } catch (error) {
      return { ok: false, error: await failureOf(error) };
    }
  };
}

import { SluiceError } from "@/lib/core/errors";
import type { Actor } from "./actor";

/** Throws unless the actor is an admin. `action` finishes the sentence "Only an admin can …". */
export function requireAdmin(actor: Actor, action: string): void {
  if (actor.role === "member") throw new SluiceError("forbidden", `Only an admin can ${action}. Ask one to do it.`);
}

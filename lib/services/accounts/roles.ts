import { SluiceError } from "@/lib/core/errors";
import type { Actor } from "./actor";

/** `deed` finishes the sentence "Only an admin can …". */
export function requireAdmin(actor: Actor, deed: string): void {
  if (actor.role === "member") throw new SluiceError("forbidden", `Only an admin can ${deed}. Ask one to do it.`);
}

import type { Actor } from "@/lib/services/accounts/actor";
import { requireAdmin } from "@/lib/services/accounts/roles";
import { type Verification, verifyChain } from "@/lib/store/log/verify";

export async function verifyAudit(actor: Actor): Promise<Verification> {
  requireAdmin(actor, "verify the audit log");
  return verifyChain();
}

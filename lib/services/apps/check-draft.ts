import { type Diagnostic, isSluiceError } from "@/lib/core/errors";
import type { Actor } from "@/lib/services/accounts/actor";
import { requireAdmin } from "@/lib/services/accounts/roles";
import { checkApp } from "./check-app";

/** What saving the text would say about it. Only for those who may save, since it tells which secrets are set. */
export async function checkDraft(
  actor: Actor,
  { appId, yaml }: { appId: string; yaml: string },
): Promise<Diagnostic[]> {
  requireAdmin(actor, "edit apps");
  try {
    return (await checkApp(actor, yaml, appId)).diagnostics;
  } catch (error) {
    if (isSluiceError(error) && error.diagnostics) return error.diagnostics;
    throw error;
  }
}

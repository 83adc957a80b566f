import { z } from "zod";
import { isSluiceError } from "@/lib/core/errors";
import { limits } from "@/lib/core/limits";
import type { AppSuggestions, SuggestionSummary } from "@/lib/core/suggestions/suggestion";
import type { Actor } from "@/lib/services/accounts/actor";
import { requireAdmin } from "@/lib/services/accounts/roles";
import { latestActiveApps } from "@/lib/store/apps/app-activity";
import { requireVersion } from "@/lib/store/apps/app-versions";
import { db } from "@/lib/store/db";
import { scanApp } from "./scan-app";

export const suggestionPlace = z.object({
  appId: z.string(),
  id: z.string().regex(/^[\da-f]{16}$/, "Give the `id` of one of the app's suggestions."),
});
type SuggestionPlace = z.output<typeof suggestionPlace>;

/** The changes that Sluice suggests from an app's log. It saves nothing. */
export async function listSuggestions(actor: Actor, appId: string): Promise<AppSuggestions> {
  requireAdmin(actor, "see suggestions");
  const { suggestions, ...scanned } = await scanApp(actor, appId);
  const rows = await db().dismissedSuggestion.findMany({ where: { appId } });
  const isDismissed = ({ id }: { id: string }) => rows.some(({ suggestionId }) => suggestionId === id);
  return {
    ...scanned,
    suggestions: suggestions.filter((suggestion) => !isDismissed(suggestion)),
    dismissed: suggestions.filter(isDismissed).map(({ id, kind, title }) => ({ id, kind, title })),
  };
}

/** The suggestions of the few apps that were used last, so that the cost doesn't grow with the number of apps. */
export async function listLatestSuggestions(actor: Actor): Promise<{ suggestions: SuggestionSummary[] }> {
  requireAdmin(actor, "see suggestions");
  const summaries: SuggestionSummary[] = [];
  for (const app of await latestActiveApps(limits.appsWithSuggestions)) {
    const { suggestions } = await listSuggestions(actor, app.appId).catch((error) => {
      // An app that has errors, or has just been deleted, says so on its own page.
      if (isSluiceError(error) && ["invalid", "not_found"].includes(error.code)) return { suggestions: [] };
      throw error;
    });
    for (const { id, kind, title, evidence } of suggestions) {
      summaries.push({ ...app, id, kind, title, summary: evidence.summary });
    }
  }
  return { suggestions: summaries };
}

export async function dismissSuggestion(actor: Actor, { appId, id }: SuggestionPlace): Promise<void> {
  requireAdmin(actor, "dismiss suggestions");
  await requireVersion(appId);
  await db().dismissedSuggestion.createMany({ data: { appId, suggestionId: id }, skipDuplicates: true });
}

export async function restoreSuggestion(actor: Actor, { appId, id }: SuggestionPlace): Promise<void> {
  requireAdmin(actor, "restore suggestions");
  await requireVersion(appId);
  await db().dismissedSuggestion.deleteMany({ where: { appId, suggestionId: id } });
}

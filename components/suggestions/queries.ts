import { appsKey } from "@/components/apps/queries";
import { useJson } from "@/components/data/use-json";
import type { AppSuggestions, SuggestionSummary } from "@/lib/core/suggestions/suggestion";

export const suggestionsKey = [...appsKey, "suggestions"];

/** `version` is the app's current one, so that a suggestion is never shown once a save has made it stale. */
export function useSuggestions(appId: string, version: number | undefined) {
  return useJson<AppSuggestions>([...suggestionsKey, appId, version], `/api/v1/apps/${appId}/suggestions`, {
    enabled: version !== undefined,
    staleTime: 0,
  });
}

export function useLatestSuggestions() {
  return useJson<{ suggestions: SuggestionSummary[] }>(suggestionsKey, "/api/v1/suggestions", { staleTime: 0 });
}

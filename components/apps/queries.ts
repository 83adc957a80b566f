import type { AppSummary, StoredApp } from "@/app/api/responses";
import { useJson, usePagedJson } from "@/components/data/use-json";

/** Every query about apps starts with this key. */
export const appsKey = ["apps"];

export function useApps({ search = "", page = 1, limit = 25 }) {
  const query = new URLSearchParams({ search, page: String(page), limit: String(limit) });
  return usePagedJson<{ apps: AppSummary[]; hasMore: boolean }>(
    [...appsKey, "list", { search, page, limit }],
    `/api/v1/apps?${query}`,
  );
}

export function useApp(appId: string) {
  return useJson<StoredApp>([...appsKey, "current", appId], `/api/v1/apps/${appId}`);
}

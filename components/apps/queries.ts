import type { AppSummary, StoredApp } from "@/app/api/responses";
import { useJson, useList } from "@/components/data/use-json";

/** Every query about apps starts with this key. */
export const appsKey = ["apps"];

export function useApps({ search = "", page = 1, limit = 25 }) {
  return useList<{ apps: AppSummary[] }>([...appsKey, "list"], "/api/v1/apps", { search, page, limit });
}

export function useApp(appId: string) {
  return useJson<StoredApp>(appsKey, `/api/v1/apps/${appId}`);
}

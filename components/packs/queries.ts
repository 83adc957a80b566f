import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { appsKey } from "@/components/apps/queries";
import { fetchJson } from "@/components/data/fetch-json";

export interface PackSummary {
  name: string;
  description: string;
  required: boolean;
  isBuiltIn: boolean;
  version: number;
  /** The ids of the apps that follow its current version. */
  apps: string[];
  pinnedBy: { appId: string; version: number }[];
}

export interface StoredPack extends PackSummary {
  yaml: string;
  firstVersion: number;
}

/** Every query about packs starts with this key. It is under the apps' key, since saving an app changes who uses a pack. */
export const packsKey = [...appsKey, "packs"];

export function packPath(name: string): string {
  return `/api/v1/packs/${encodeURIComponent(name)}`;
}

/** A pack's page, with one of its hooks selected if `hookId`, without `PACK/`, is given. */
export function packLink(name: string, hookId?: string): string {
  return `/packs/${name}${hookId ? `?${new URLSearchParams({ hook: hookId })}` : ""}`;
}

export function usePacks({ search = "", page = 1, limit = 25 }) {
  const query = new URLSearchParams({ search, page: String(page), limit: String(limit) });
  return useQuery({
    queryKey: [...packsKey, "list", { search, page, limit }],
    queryFn: () => fetchJson<{ packs: PackSummary[]; hasMore: boolean }>(`/api/v1/packs?${query}`),
    placeholderData: keepPreviousData,
  });
}

export function usePack(name: string) {
  return useQuery({ queryKey: [...packsKey, "current", name], queryFn: () => fetchJson<StoredPack>(packPath(name)) });
}

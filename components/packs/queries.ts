import type { PackSummary, StoredPack } from "@/app/api/responses";
import { appsKey } from "@/components/apps/queries";
import { useJson, useList } from "@/components/data/use-json";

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
  return useList<{ packs: PackSummary[] }>([...packsKey, "list"], "/api/v1/packs", { search, page, limit });
}

export function usePack(name: string) {
  return useJson<StoredPack>(packsKey, packPath(name));
}

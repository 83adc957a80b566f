import { useQuery } from "@tanstack/react-query";
import { useEffect, useMemo } from "react";
import { useStore } from "zustand";
import { appsKey } from "@/components/apps/queries";
import { fetchJson } from "@/components/data/fetch-json";
import type { PackLibrary } from "@/lib/core/spec/pack/pack-library";
import type { AppStore } from "./app-store";
import { type LoadedPacks, packsToLoad } from "./loaded-packs";

export async function loadPacks(uses: string[]): Promise<LoadedPacks> {
  const query = new URLSearchParams({ use: uses.join(",") });
  return { uses, library: await fetchJson<PackLibrary>(`/api/v1/pack-library?${query}`) };
}

/** Keeps the store supplied with the packs that the app's text lists, and with the required ones. */
export function useLoadedPacks(store: AppStore): void {
  const text = useStore(store, (state) => state.text);
  const packs = useStore(store, (state) => state.packs);
  const uses = useMemo(() => [...packs.uses, ...packsToLoad(text, packs)], [text, packs]);
  const { data } = useQuery({
    // Saving a pack gives its apps new versions, so whatever makes apps stale makes this stale too.
    queryKey: [...appsKey, "pack-library", uses],
    queryFn: () => loadPacks(uses),
    refetchInterval: ({ state }) => state.status === "error" && 5000,
    gcTime: 0,
  });
  useEffect(() => {
    if (data) store.getState().setPacks(data);
  }, [store, data]);
}

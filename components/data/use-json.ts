import { keepPreviousData, type QueryKey, type UseQueryOptions, useQuery } from "@tanstack/react-query";
import { fetchJson } from "./fetch-json";

type Options<Body> = Omit<UseQueryOptions<Body>, "queryKey" | "queryFn">;

/** Reads one of Sluice's routes, and caches the answer under `queryKey`. */
export function useJson<Body>(queryKey: QueryKey, path: string, options?: Options<Body>) {
  return useQuery({ queryKey, queryFn: () => fetchJson<Body>(path), ...options });
}

/** The same, for a route with pages or filters: the last answer stays on screen while the next one loads. */
export function usePagedJson<Body>(queryKey: QueryKey, path: string, options?: Options<Body>) {
  return useJson<Body>(queryKey, path, { placeholderData: keepPreviousData, ...options });
}

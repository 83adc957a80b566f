import { keepPreviousData, type QueryKey, type UseQueryOptions, useQuery } from "@tanstack/react-query";
import { fetchJson } from "./fetch-json";

type Options<Body> = Omit<UseQueryOptions<Body>, "queryKey" | "queryFn">;

/** Reads one of Sluice's routes. The query's key is `prefix` and then `path`, so invalidating `prefix` refreshes it. */
export function useJson<Body>(prefix: QueryKey, path: string, options?: Options<Body>) {
  return useQuery({ queryKey: [...prefix, path], queryFn: () => fetchJson<Body>(path), ...options });
}

/** Like `useJson`, for a route with pages or filters: the last result stays on screen while the next one loads. */
export function usePagedJson<Body>(prefix: QueryKey, path: string, options?: Options<Body>) {
  return useJson<Body>(prefix, path, { placeholderData: keepPreviousData, ...options });
}

type ListPage<Rows> = Rows & { hasMore: boolean };
type Params = Record<string, string | number | undefined>;

/** One page of a list. `params` that are undefined are left out of the request. */
export function useList<Rows>(prefix: QueryKey, path: string, params: Params, options?: Options<ListPage<Rows>>) {
  const given = Object.entries(params).flatMap(([name, value]) => (value === undefined ? [] : [[name, `${value}`]]));
  return usePagedJson<ListPage<Rows>>(prefix, `${path}?${new URLSearchParams(given)}`, options);
}

import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { fetchJson } from "@/components/data/fetch-json";
import type { AuditRow } from "@/lib/core/audit/entry";
import type { FailedAction } from "@/lib/core/audit/failed-action";
import type { Period } from "@/lib/core/audit/filter";
import type { Bucket, HookActivity } from "@/lib/core/audit/stats";
import type { OpenedEntry } from "@/lib/core/audit/waterfall";

/** Every query about the audit log starts with this key. */
export const auditKey = ["audit"];
export const auditPath = "/api/v1/audit";

// Entries from different workers commit out of order, so following reads the first page again rather than a tail.
const followMs = 1500;

export function useEntries(query: string, isLive: boolean) {
  return useQuery({
    queryKey: [...auditKey, "entries", query],
    queryFn: () => fetchJson<{ entries: AuditRow[]; next: string | null }>(`${auditPath}?${query}`),
    placeholderData: keepPreviousData,
    refetchInterval: isLive && followMs,
  });
}

export function useOpenedEntry(key: string, whole: boolean) {
  const path = key.split("/").map(encodeURIComponent).join("/");
  return useQuery({
    queryKey: [...auditKey, "entry", key, whole],
    queryFn: () => fetchJson<OpenedEntry>(`${auditPath}/entries/${path}?whole=${whole}`),
    placeholderData: keepPreviousData,
  });
}

export function useFailedActions(query: string) {
  return useQuery({
    queryKey: [...auditKey, "failed actions", query],
    queryFn: () =>
      fetchJson<{ actions: FailedAction[]; next: string | null }>(`${auditPath}/failed-actions?limit=20&${query}`),
    placeholderData: keepPreviousData,
    refetchInterval: ({ state }) =>
      Boolean(state.data?.actions.some(({ retries }) => retries.at(-1)?.status === "queued")) && followMs,
  });
}

export function useActivity(last: Period) {
  return useQuery({
    queryKey: [...auditKey, "activity", last],
    queryFn: () => fetchJson<{ buckets: Bucket[] }>(`${auditPath}/activity?last=${last}`),
    placeholderData: keepPreviousData,
  });
}

export function useHookActivity(last: Period, app = "") {
  return useQuery({
    queryKey: [...auditKey, "hooks", last, app],
    queryFn: () => fetchJson<HookActivity>(`${auditPath}/hooks?${new URLSearchParams({ last, app })}`),
    placeholderData: keepPreviousData,
  });
}

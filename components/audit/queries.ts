import { usePagedJson } from "@/components/data/use-json";
import type { AuditRow } from "@/lib/core/audit/entry";
import type { FailedAction } from "@/lib/core/audit/failed-action";
import type { Period } from "@/lib/core/audit/filter";
import type { Bucket, HookActivity } from "@/lib/core/audit/stats";
import type { TokenUsage } from "@/lib/core/audit/token-usage";
import type { OpenedEntry } from "@/lib/core/audit/waterfall";

/** Every query about the audit log starts with this key. */
export const auditKey = ["audit"];
export const auditPath = "/api/v1/audit";

// Entries from different workers commit out of order, so live mode reloads the first page, not only newer entries.
const followMs = 1500;

export function useEntries(query: string, isLive: boolean) {
  return usePagedJson<{ entries: AuditRow[]; next: string | null }>(auditKey, `${auditPath}?${query}`, {
    refetchInterval: isLive && followMs,
  });
}

export function useOpenedEntry(key: string, whole: boolean) {
  const path = key.split("/").map(encodeURIComponent).join("/");
  return usePagedJson<OpenedEntry>(auditKey, `${auditPath}/entries/${path}?whole=${whole}`);
}

export function useFailedActions(query: string) {
  return usePagedJson<{ actions: FailedAction[]; next: string | null }>(
    auditKey,
    `${auditPath}/failed-actions?limit=20&${query}`,
    {
      refetchInterval: ({ state }) =>
        Boolean(state.data?.actions.some(({ retries }) => retries.at(-1)?.status === "queued")) && followMs,
    },
  );
}

export function useActivity(last: Period) {
  return usePagedJson<{ buckets: Bucket[] }>(auditKey, `${auditPath}/activity?last=${last}`);
}

export function useTokenUsage(last: Period) {
  return usePagedJson<TokenUsage>(auditKey, `/api/v1/usage?last=${last}`);
}

export function useHookActivity(last: Period, app = "") {
  return usePagedJson<HookActivity>(auditKey, `${auditPath}/hooks?${new URLSearchParams({ last, app })}`);
}

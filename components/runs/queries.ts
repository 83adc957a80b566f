import { skipToken, useQuery, useQueryClient } from "@tanstack/react-query";
import { useRef } from "react";
import { fetchJson } from "@/components/data/fetch-json";
import { useList, usePagedJson } from "@/components/data/use-json";
import { useLiveStream } from "@/components/data/use-live-stream";
import type { RunSummary } from "@/lib/core/events/run-records";
import { hasEnded, type ItemPage, type RunView, type StepStatus, type StepView } from "@/lib/core/events/run-view";

/** Every query about runs starts with this key. */
export const runsKey = ["runs"];

export type RunFilter = Partial<Record<"scheduleId" | "pipelineId" | "status", string>>;

export function useRuns(filter: RunFilter, page: number) {
  return useList<{ runs: RunSummary[] }>(runsKey, "/api/v1/runs", { ...filter, page }, { refetchInterval: 3000 });
}

export function useLatestRunId(filter: RunFilter | undefined): string | undefined {
  const query = new URLSearchParams({ ...filter, limit: "1" });
  return useQuery({
    queryKey: [...runsKey, "latest", filter],
    queryFn: filter ? () => fetchJson<{ runs: RunSummary[] }>(`/api/v1/runs?${query}`) : skipToken,
  }).data?.runs[0]?.runId;
}

/** A loop's output holds only its first few results here, so that a long list doesn't slow down each request. */
export function useRun(runId: string | undefined) {
  return useQuery({
    queryKey: [...runsKey, "one", runId],
    queryFn: runId ? () => fetchJson<RunView>(`/api/v1/runs/${runId}?preview=true`) : skipToken,
  });
}

export const itemsPerPage = 10;

/** One page of a loop's items, the failed ones first. */
export function useItems(runId: string, loop: StepView, page: number, status: StepStatus | undefined) {
  const query = new URLSearchParams({
    step: loop.path,
    page: String(page),
    limit: String(itemsPerPage),
    ...(status && { status }),
  });
  // The last refresh of a run can read its items just before they end, so an ended loop's are read again.
  const queryKey = [...runsKey, "one", runId, hasEnded(loop.status)];
  return usePagedJson<ItemPage>(queryKey, `/api/v1/runs/${runId}/items?${query}`);
}

/** A step records several events at once, and this delay lets one request cover them all. */
const debounceMs = 60;
/** After a request, the next waits this many times its duration, so that watching a long loop doesn't slow it. */
const backoffFactor = 4;

/** Keeps `useRun` up to date. It is a component, not a hook, so that callers can omit it once the run has ended. */
export function FollowRun({ runId }: { runId: string }) {
  const client = useQueryClient();
  const state = useRef({ isStale: false, isReading: false }).current;
  const pause = (ms: number) => new Promise((resolve) => setTimeout(resolve, ms));

  async function refresh() {
    state.isStale = true;
    if (state.isReading) return;
    state.isReading = true;
    while (state.isStale) {
      await pause(debounceMs);
      state.isStale = false;
      const start = performance.now();
      await client.invalidateQueries({ queryKey: [...runsKey, "one", runId] });
      await pause(Math.min(backoffFactor * (performance.now() - start), 2000));
    }
    state.isReading = false;
  }

  useLiveStream({
    kind: "run",
    url: () => `/api/v1/runs/${runId}/events?preview=true`,
    events: ["message"],
    onMessage: refresh,
    poll: refresh,
  });
  return null;
}

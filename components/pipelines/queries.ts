import { useQuery } from "@tanstack/react-query";
import { fetchJson } from "@/components/data/fetch-json";
import { useList } from "@/components/data/use-json";
import type { SavedPipeline, ScheduleView, SkippedSlot } from "@/lib/core/events/run-records";
import { isScheduleId } from "@/lib/core/ids";
import { pipelineOfSchedule, type StoredPipeline } from "./stored-pipeline";

/** Every query about pipelines or schedules starts with this key. */
export const pipelinesKey = ["pipelines"];

/** The lists are polled, since a schedule's next run and status change without any action by the user. */
const refetchInterval = 10_000;

export function fetchPipeline(id: string): Promise<StoredPipeline> {
  return isScheduleId(id)
    ? fetchJson<ScheduleView & { text: string }>(`/api/v1/schedules/${id}`).then(pipelineOfSchedule)
    : fetchJson(`/api/v1/pipelines/${id}`);
}

export function usePipeline(initialData: StoredPipeline): StoredPipeline {
  const { id } = initialData;
  const queryKey = [...pipelinesKey, "one", id];
  return useQuery({ queryKey, queryFn: () => fetchPipeline(id), initialData, refetchInterval }).data;
}

export const listsKey = [...pipelinesKey, "lists"];

function usePipelineList<Rows>(path: string, { page = 1, limit = 25, search = "" }) {
  return useList<Rows>(listsKey, `/api/v1/${path}`, { page, limit, search: search || undefined }, { refetchInterval });
}

export function usePipelines(query: { page?: number; limit?: number; search?: string }) {
  return usePipelineList<{ pipelines: SavedPipeline[] }>("pipelines", query);
}

export function useSchedules(query: { page?: number; limit?: number }) {
  return usePipelineList<{ schedules: ScheduleView[] }>("schedules", query);
}

export function useSkippedSlots(scheduleId: string, page: number) {
  return usePipelineList<{ skipped: SkippedSlot[] }>(`schedules/${scheduleId}/skipped`, { page });
}

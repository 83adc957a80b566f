import { useEffect } from "react";
import { useJson } from "@/components/data/use-json";
import type { AppStore, RecordedCall } from "./app-store";

export const recordedCallsKey = ["recorded-calls"];

/** Keeps the store's `recordedCalls` filled. */
export function useRecordedCalls(store: AppStore): void {
  const { appId } = store.getState();
  const { data } = useJson<{ calls: RecordedCall[] }>(
    [...recordedCallsKey, appId],
    `/api/v1/apps/${appId}/recorded-calls`,
  );
  useEffect(() => {
    if (data) store.setState({ recordedCalls: data.calls });
  }, [store, data]);
}

import { useEffect } from "react";
import type { RecordedCall } from "@/app/api/responses";
import { useJson } from "@/components/data/use-json";
import type { AppStore } from "./app-store";

export const recordedCallsKey = ["recorded-calls"];

/** Keeps the store's `recordedCalls` filled. */
export function useRecordedCalls(store: AppStore): void {
  const { appId } = store.getState();
  const { data } = useJson<{ calls: RecordedCall[] }>(recordedCallsKey, `/api/v1/apps/${appId}/recorded-calls`);
  useEffect(() => {
    if (data) store.setState({ recordedCalls: data.calls });
  }, [store, data]);
}

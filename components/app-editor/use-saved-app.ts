import { useEffect } from "react";
import { useStore } from "zustand";
import { useJson } from "@/components/data/use-json";
import { withHookIds } from "@/lib/core/spec/hooks/identity";
import { readApp } from "@/lib/core/spec/read-app";
import type { AppStore } from "./app-store";

/** Keeps the store's `savedApp` filled. Only the server knows which ids its unnamed hooks have inherited. */
export function useSavedApp(store: AppStore): void {
  const { appId } = store.getState();
  const version = useStore(store, ({ base }) => base.version);
  const { data } = useJson<{ yaml: string; hookIds: string[] }>(
    ["saved-app"],
    `/api/v1/apps/${appId}/versions/${version}`,
    { staleTime: Number.POSITIVE_INFINITY },
  );
  useEffect(() => {
    const app = data && readApp(data.yaml).app;
    if (app) store.getState().setSavedApp(withHookIds(app, data.hookIds));
  }, [store, data]);
}

import { skipToken, useQuery } from "@tanstack/react-query";
import { useEffect } from "react";
import type { StoredApp } from "@/app/api/responses";
import { appsKey } from "@/components/apps/queries";
import { fetchJson } from "@/components/data/fetch-json";
import { toolsOf } from "@/lib/core/catalog/toolbox";
import { readApp } from "@/lib/core/spec/read-app";
import { usePipelineEditor, usePipelineStore } from "./use-pipeline-editor";

function toolsIn({ yaml }: StoredApp) {
  const { app } = readApp(yaml);
  return app ? toolsOf(app).filter(({ id, internal }) => !internal && !id.startsWith("pipelines.")) : [];
}

/** Keeps the store's `appTools` those of the app that the pipeline names, or else of the agent that it runs as. */
export function useAppTools(agentsAppId: string | undefined): void {
  const store = usePipelineStore();
  const appId = usePipelineEditor(({ pipeline }) => pipeline.appId) ?? agentsAppId;
  const { data } = useQuery({
    queryKey: [...appsKey, "current", appId],
    queryFn: appId ? () => fetchJson<StoredApp>(`/api/v1/apps/${encodeURIComponent(appId)}`) : skipToken,
    select: toolsIn,
  });
  useEffect(() => store.setState({ appTools: data ?? [] }), [store, data]);
}

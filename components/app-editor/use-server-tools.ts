import { useEffect } from "react";
import { useStore } from "zustand";
import { useJson } from "@/components/data/use-json";
import type { ToolLists } from "@/lib/core/catalog/mcp-tools";
import type { AppStore } from "./app-store";
import { recordedCallsKey } from "./use-recorded-calls";

/** Tells the store what the saved app's MCP servers offer. */
export function useServerTools(store: AppStore): void {
  const { appId, learnTools } = store.getState();
  const enabled = useStore(store, ({ app }) => "mcp" in app.tools.modules);
  // The turn that records calls is also the one that finds the tools.
  const { data } = useJson<{ servers: ToolLists }>(recordedCallsKey, `/api/v1/apps/${appId}/mcp-tools`, { enabled });
  useEffect(() => {
    if (data) learnTools(data.servers);
  }, [learnTools, data]);
}

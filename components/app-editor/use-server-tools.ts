import { useEffect } from "react";
import { useStore } from "zustand";
import { useJson } from "@/components/data/use-json";
import type { ToolLists } from "@/lib/core/catalog/mcp-tools";
import type { AppStore } from "./app-store";
import { recordedCallsKey } from "./use-recorded-calls";

/** Loads the tools of the saved app's MCP servers into the store. */
export function useServerTools(store: AppStore): void {
  const { appId, addToolLists } = store.getState();
  const enabled = useStore(store, ({ app }) => "mcp" in app.tools.modules);
  // This shares the recorded calls' key, because a turn changes both: it records calls and lists the servers' tools.
  const { data } = useJson<{ servers: ToolLists }>(recordedCallsKey, `/api/v1/apps/${appId}/mcp-tools`, { enabled });
  useEffect(() => {
    if (data) addToolLists(data.servers);
  }, [addToolLists, data]);
}

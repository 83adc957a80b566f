import { useSearchParams } from "next/navigation";
import { useEffect } from "react";
import { pathOfHook } from "@/lib/core/spec/graph/placed-packs";
import type { AppStore } from "./app-store";

/** Selects the hook that the address names with `?hook=`, or its pack, if the app still has it. */
export function useLinkedHook(store: AppStore): void {
  const hookId = useSearchParams().get("hook");
  useEffect(() => {
    const { app, select } = store.getState();
    const linked = hookId && pathOfHook(app, hookId);
    if (linked) select(linked);
  }, [store, hookId]);
}

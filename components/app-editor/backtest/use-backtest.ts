"use client";

import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useEffect, useState } from "react";
import { useAppEditor, useAppStore } from "@/components/app-editor/use-app-editor";
import { fetchJson } from "@/components/data/fetch-json";
import type { Backtest } from "@/lib/core/simulation/backtest/comparison";

const pauseMs = 600;

/** Backtests the text at each pause in the typing, and shows the outcome on the canvas. */
export function useBacktest() {
  const store = useAppStore();
  const appId = useAppEditor((state) => state.appId);
  const version = useAppEditor((state) => state.base.version);
  const valid = useAppEditor((state) => state.valid);
  const text = useAppEditor((state) => state.text);

  const [draft, setDraft] = useState(valid ? text : undefined);
  useEffect(() => {
    const timer = setTimeout(() => valid && setDraft(text), pauseMs);
    return () => clearTimeout(timer);
  }, [text, valid]);

  const query = useQuery({
    queryKey: ["backtest", appId, version, draft],
    queryFn: ({ signal }) =>
      fetchJson<Backtest & { version: number; isPartial: boolean }>(
        `/api/v1/apps/${encodeURIComponent(appId)}/backtest`,
        { method: "POST", body: draft, signal },
      ),
    enabled: draft !== undefined,
    placeholderData: keepPreviousData,
    refetchOnWindowFocus: false,
    gcTime: 0,
  });

  // The last answer is about an earlier text, and no new one is on its way while this text is invalid or refused.
  const data = valid && !query.error ? query.data : undefined;
  useEffect(() => {
    store.setState({ backtest: data });
    return () => store.setState({ backtest: undefined });
  }, [store, data]);

  return { data, error: valid ? query.error : null, valid, isBehind: query.isFetching || draft !== text };
}

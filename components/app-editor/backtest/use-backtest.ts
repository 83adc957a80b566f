"use client";

import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useEffect, useState } from "react";
import { useAppEditor, useAppStore } from "@/components/app-editor/use-app-editor";
import { fetchJson } from "@/components/data/fetch-json";
import type { Backtest } from "@/lib/core/simulation/backtest/comparison";

const pauseMs = 600;

export interface BacktestState<Result> {
  data: Result | undefined;
  error: Error | null;
  valid: boolean;
  /** True while `data` is for an earlier text and a newer result is loading. */
  isBehind: boolean;
}

/** Backtests the text at each pause in the typing. `path` is the app's or the pack's route. */
export function useBacktest<Result>(path: string): BacktestState<Result> {
  const version = useAppEditor((state) => state.base.version);
  const valid = useAppEditor((state) => state.valid);
  const text = useAppEditor((state) => state.text);

  const [draft, setDraft] = useState(valid ? text : undefined);
  useEffect(() => {
    const timer = setTimeout(() => valid && setDraft(text), pauseMs);
    return () => clearTimeout(timer);
  }, [text, valid]);

  const query = useQuery({
    queryKey: ["backtest", path, version, draft],
    queryFn: ({ signal }) => fetchJson<Result>(`${path}/backtest`, { method: "POST", body: draft, signal }),
    enabled: draft !== undefined,
    placeholderData: keepPreviousData,
    refetchOnWindowFocus: false,
    gcTime: 0,
  });

  // While the text is invalid or the request has failed, the last result is out of date and no new one is loading.
  const data = valid && !query.error ? query.data : undefined;
  return { data, error: valid ? query.error : null, valid, isBehind: query.isFetching || draft !== text };
}

/** Marks the hooks that a backtest found changes in, for as long as the calling component is mounted. */
export function useBacktestOnCanvas(backtest: Pick<Backtest, "deciders"> | undefined): void {
  const store = useAppStore();
  useEffect(() => {
    store.setState({ backtest });
    return () => store.setState({ backtest: undefined });
  }, [store, backtest]);
}

"use client";

import { Rewind } from "lucide-react";
import type { ReactNode } from "react";
import type { AppBacktest } from "@/app/api/responses";
import { NotRunNotice } from "@/components/app-editor/not-run-notice";
import { useAppEditor } from "@/components/app-editor/use-app-editor";
import { PaneHeader } from "@/components/editor/pane-header";
import { cn } from "@/components/ui/cn";
import { EmptyState } from "@/components/ui/empty-state";
import { Notice } from "@/components/ui/notice";
import { BacktestCaveat, ChangesByHook, Totals } from "./outcome";
import { type BacktestState, useBacktest, useBacktestOnCanvas } from "./use-backtest";

interface BacktestPanelProps<Result> {
  backtest: BacktestState<Result>;
  /** What the draft was compared with. */
  against(result: Result): string;
  children(result: Result): ReactNode;
  onClose(): void;
}

export function BacktestPanel<Result>({ backtest, against, children, onClose }: BacktestPanelProps<Result>) {
  const { data, error, valid, isBehind } = backtest;
  return (
    <section aria-label="Backtest" className="flex min-h-0 flex-1 flex-col">
      <PaneHeader title="Backtest" onClose={onClose}>
        <span className="truncate text-muted text-xs">
          {data && !isBehind ? `This draft against ${against(data)}` : valid && !error && "Replaying…"}
        </span>
      </PaneHeader>
      <div className="min-h-0 flex-1 space-y-2 overflow-y-auto p-3">
        {!valid && <NotRunNotice toDo="backtest it" />}
        {error && <Notice tone="danger">{error.message}</Notice>}
        {data && <div className={cn("space-y-2 transition-opacity", isBehind && "opacity-70")}>{children(data)}</div>}
      </div>
    </section>
  );
}

export function AppBacktestPanel({ onClose }: { onClose(): void }) {
  const appId = useAppEditor((state) => state.appId);
  const backtest = useBacktest<AppBacktest>(`/api/v1/apps/${encodeURIComponent(appId)}`);
  useBacktestOnCanvas(backtest.data);
  return (
    <BacktestPanel backtest={backtest} against={({ version }) => `version ${version}`} onClose={onClose}>
      {(result) => (
        <>
          {result.callsReplayed === 0 && result.changedEvents === 0 ? (
            <EmptyState
              className="py-3"
              icon={Rewind}
              title="No calls to replay yet"
              description="Chat with this app, or connect an agent to it. Its calls will show what each edit would change."
            />
          ) : (
            <>
              <Totals totals={result} />
              <ChangesByHook backtest={result} />
            </>
          )}
          <BacktestCaveat isPartial={result.isPartial} />
        </>
      )}
    </BacktestPanel>
  );
}

"use client";

import { useMemo } from "react";
import type { PackBacktest } from "@/app/api/responses";
import { BacktestPanel } from "@/components/app-editor/backtest/backtest-panel";
import { sumOfKinds } from "@/components/app-editor/backtest/kinds";
import { BacktestCaveat, ChangesByHook, Totals, totalsInWords } from "@/components/app-editor/backtest/outcome";
import { useBacktest, useBacktestOnCanvas } from "@/components/app-editor/backtest/use-backtest";
import { useAppEditor } from "@/components/app-editor/use-app-editor";
import type { SaveReviewProps } from "@/components/editor/editor-frame";
import { Button } from "@/components/ui/button";
import { Dialog, DialogFooter } from "@/components/ui/dialog";
import { Disclosure } from "@/components/ui/disclosure";
import { Notice } from "@/components/ui/notice";
import type { Backtest } from "@/lib/core/simulation/backtest/comparison";
import { shortHookId } from "@/lib/core/spec/pack/read-pack";
import { counted } from "@/lib/core/text";
import { packPath } from "./queries";

function usePackBacktest() {
  const name = useAppEditor((state) => state.packName ?? "");
  return { name, backtest: useBacktest<PackBacktest>(packPath(name)) };
}

/** Each hook's changes summed over all apps, under its id without the pack's prefix, as the pack's canvas shows it. */
function decidersOf({ apps }: PackBacktest, packName: string): Backtest["deciders"] {
  const all = apps.flatMap(({ deciders }) => deciders);
  const ids = new Set(all.flatMap(({ hookId }) => (hookId?.startsWith(`${packName}/`) ? hookId : [])));
  return [...ids].map((id) => ({
    hookId: shortHookId(id, packName),
    ruleId: null,
    kinds: sumOfKinds(all.filter(({ hookId }) => hookId === id).map(({ kinds }) => kinds)),
  }));
}

export function PackBacktestPanel({ onClose }: { onClose(): void }) {
  const { name, backtest } = usePackBacktest();
  const { data } = backtest;
  useBacktestOnCanvas(useMemo(() => data && { deciders: decidersOf(data, name) }, [data, name]));
  return (
    <BacktestPanel
      backtest={backtest}
      against={({ apps }) => `the history of ${counted(apps.length, "app")}`}
      onClose={onClose}
    >
      {(result) => <Outcome result={result} />}
    </BacktestPanel>
  );
}

/** Shows what saving would change in the pack's apps, and saves unless one of them would become invalid. */
export function PackSaveReview({ onSave, onClose }: SaveReviewProps) {
  const { name, backtest } = usePackBacktest();
  const { error, isBehind } = backtest;
  const result = isBehind ? undefined : backtest.data;

  function save() {
    onClose();
    onSave();
  }

  return (
    <Dialog
      open
      onOpenChange={onClose}
      title={`Save ${name}?`}
      description="Each app that follows it gets a new version. This is what the change would have done to their calls so far."
      className="max-w-2xl"
    >
      <div className="min-h-0 space-y-2 overflow-y-auto">
        {error && <Notice tone="danger">{error.message}</Notice>}
        {result ? (
          <Outcome result={result} />
        ) : (
          !error && (
            <p role="status" className="text-muted">
              Replaying…
            </p>
          )
        )}
      </div>
      <DialogFooter>
        <Button variant="primary" disabled={result && result.broken.length > 0} onClick={save}>
          {result?.broken.length === 0
            ? `Save and update ${counted(result.apps.length, "app")}`
            : "Save and update its apps"}
        </Button>
      </DialogFooter>
    </Dialog>
  );
}

function Outcome({ result }: { result: PackBacktest }) {
  const { apps, broken } = result;
  if (apps.length + broken.length === 0) {
    return <p className="text-muted">No app follows this pack yet, so there are no calls to replay.</p>;
  }
  const changed = apps.filter((app) => app.changedCalls + app.changedEvents > 0);
  return (
    <>
      {broken.map(({ appId, message }) => (
        <Notice key={appId} tone="danger" title={`This can't be saved, because it would break ${appId}`}>
          {message}
        </Notice>
      ))}
      {apps.length > 0 && (
        <>
          <Totals totals={result} />
          {changed.map((app) => (
            <Disclosure
              key={app.appId}
              summary={
                <>
                  <span className="font-medium text-ink">{app.name}</span>
                  {totalsInWords(app)}
                </>
              }
            >
              <ChangesByHook backtest={app} />
            </Disclosure>
          ))}
          {changed.length < apps.length && (
            <p className="text-muted text-xs">
              Nothing changes in {counted(apps.length - changed.length, changed.length > 0 ? "other app" : "app")}.
            </p>
          )}
          <BacktestCaveat isPartial={apps.some((app) => app.isPartial)} />
        </>
      )}
    </>
  );
}

"use client";

import { useState } from "react";
import { useAppEditor } from "@/components/app-editor/use-app-editor";
import { Button } from "@/components/ui/button";
import { Disclosure } from "@/components/ui/disclosure";
import type { Backtest, ChangedDecision } from "@/lib/core/simulation/backtest/comparison";
import { counted } from "@/lib/core/text";
import { ChangeRow } from "./change-row";
import { countsInWords } from "./kinds";

const rowsAtOnce = 20;

export type BacktestTotals = Pick<Backtest, "callsReplayed" | "changedCalls" | "changedEvents" | "kinds">;

export function totalsInWords({ callsReplayed, changedCalls, changedEvents, kinds }: BacktestTotals): string {
  const replayed = counted(callsReplayed, "call");
  const calls =
    changedCalls === 0
      ? `${replayed} would go the same way.`
      : `${changedCalls.toLocaleString("en")} of ${replayed} would go differently: ${countsInWords(kinds)}.`;
  const events = changedEvents > 0 ? ` ${counted(changedEvents, "other event")} would go differently.` : "";
  return calls + events;
}

export function Totals({ totals }: { totals: BacktestTotals }) {
  const isUnchanged = useAppEditor((state) => state.text === state.base.text);
  const noun = useAppEditor((state) => (state.packName ? "pack" : "app"));
  return (
    <p role="status" className="font-medium">
      {totalsInWords(totals)}
      {isUnchanged && <span className="font-normal text-muted"> Edit the {noun} to see what would change.</span>}
    </p>
  );
}

export function ChangesByHook({ backtest: { deciders, changes } }: { backtest: Backtest }) {
  return deciders.map(({ hookId, ruleId, kinds }) => (
    <Disclosure
      key={`${hookId} ${ruleId}`}
      summary={
        <>
          <span className="font-mono text-ink">{hookId ?? (ruleId ? `rule ${ruleId}` : "capability gates")}</span>
          {countsInWords(kinds)}
        </>
      }
    >
      <Changes changes={changes.filter((change) => change.hookId === hookId && change.ruleId === ruleId)} />
    </Disclosure>
  ));
}

function Changes({ changes }: { changes: ChangedDecision[] }) {
  const [shown, setShown] = useState(rowsAtOnce);
  if (changes.length === 0) return <p className="text-muted text-xs">There are too many changes to list them all.</p>;
  return (
    <div>
      {changes.slice(0, shown).map((change) => (
        <ChangeRow key={`${change.sessionId} ${change.seq} ${change.kind}`} change={change} />
      ))}
      {changes.length > shown && (
        <Button size="sm" className="mt-1" onClick={() => setShown(shown + rowsAtOnce)}>
          Show more
        </Button>
      )}
    </div>
  );
}

/** The note under a backtest's results that says what a backtest can't predict. */
export function BacktestCaveat({ isPartial }: { isPartial: boolean }) {
  return (
    <p className="text-muted text-xs">
      {isPartial && "The history is long, so only the latest chats were replayed. "}
      No tool or model was run. This shows what your hooks, capability gates and rules would have decided about the same
      calls. It doesn't predict how the model would have reacted.
    </p>
  );
}

"use client";

import { Rewind } from "lucide-react";
import { useState } from "react";
import { NotRunNotice } from "@/components/app-editor/not-run-notice";
import { useAppEditor } from "@/components/app-editor/use-app-editor";
import { PaneHeader } from "@/components/editor/pane-header";
import { Button } from "@/components/ui/button";
import { cn } from "@/components/ui/cn";
import { Disclosure } from "@/components/ui/disclosure";
import { EmptyState } from "@/components/ui/empty-state";
import { Notice } from "@/components/ui/notice";
import type { Backtest, Change } from "@/lib/core/simulation/backtest/comparison";
import { counted } from "@/lib/core/text";
import { ChangeRow } from "./change-row";
import { countsInWords } from "./kinds";
import { useBacktest } from "./use-backtest";

const rowsAtOnce = 20;

export function BacktestPanel({ onClose }: { onClose(): void }) {
  const { data, error, valid, isBehind } = useBacktest();
  return (
    <section aria-label="Backtest" className="flex min-h-0 flex-1 flex-col">
      <PaneHeader title="Backtest" onClose={onClose}>
        <span className="truncate text-muted text-xs">
          {data && !isBehind ? `This draft against version ${data.version}` : valid && !error && "Replaying…"}
        </span>
      </PaneHeader>
      <div className="min-h-0 flex-1 space-y-2 overflow-y-auto p-3">
        {!valid && <NotRunNotice toDo="backtest it" />}
        {error && <Notice tone="danger">{error.message}</Notice>}
        {data && (
          <div className={cn("space-y-2 transition-opacity", isBehind && "opacity-70")}>
            <Outcome backtest={data} />
            <p className="text-muted text-xs">
              {data.isPartial && "The history is long, so only the latest chats were replayed. "}
              No tool or model was run. This shows what your hooks, gates and rules would have decided about the same
              calls. It doesn't predict how the model would have reacted.
            </p>
          </div>
        )}
      </div>
    </section>
  );
}

function Outcome({ backtest }: { backtest: Backtest }) {
  const { callsReplayed, changedCalls, changedEvents, kinds, deciders, changes } = backtest;
  const isUnchanged = useAppEditor((state) => state.text === state.base.text);
  if (callsReplayed === 0 && changedEvents === 0) {
    return (
      <EmptyState
        className="py-3"
        icon={Rewind}
        title="No calls to replay yet"
        description="Chat with this app, or connect an agent to it. Its calls will show what each edit would change."
      />
    );
  }
  return (
    <>
      <p role="status" className="font-medium">
        Of {counted(callsReplayed, "call")},{" "}
        {changedCalls === 0
          ? "none change."
          : `${changedCalls.toLocaleString("en")} ${changedCalls === 1 ? "changes" : "change"}: ${countsInWords(kinds)}.`}
        {changedEvents > 0 && ` ${counted(changedEvents, "other event")} would go differently.`}
        {isUnchanged && <span className="font-normal text-muted"> Edit the app to see what would.</span>}
      </p>
      {deciders.map(({ hookId, ruleId, kinds }) => (
        <Disclosure
          key={`${hookId} ${ruleId}`}
          summary={
            <>
              <span className="font-mono text-ink">{hookId ?? (ruleId ? `rule ${ruleId}` : "gates")}</span>
              {countsInWords(kinds)}
            </>
          }
        >
          <Changes changes={changes.filter((change) => change.hookId === hookId && change.ruleId === ruleId)} />
        </Disclosure>
      ))}
    </>
  );
}

function Changes({ changes }: { changes: Change[] }) {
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

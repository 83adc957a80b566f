"use client";

import { BookmarkPlus, Reply, ScanText } from "lucide-react";
import { useEffect, useMemo } from "react";
import { toast } from "sonner";
import { highlightsOf } from "@/components/app-editor/highlights";
import { NotRunNotice } from "@/components/app-editor/not-run-notice";
import { useAppEditor, useAppStore } from "@/components/app-editor/use-app-editor";
import { CallReadingList, readingTitle } from "@/components/chat/call-reading";
import { PaneHeader } from "@/components/editor/pane-header";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { JsonTree } from "@/components/ui/json-tree";
import { Notice } from "@/components/ui/notice";
import { isSluiceError } from "@/lib/core/errors";
import { subjectOf } from "@/lib/core/events/words";
import { jsonEquals } from "@/lib/core/json";
import { type DryRun, dryRun } from "@/lib/core/simulation/dry-run";
import { editsToKeep } from "@/lib/core/simulation/keep-test";
import { withoutRecordedOutput } from "@/lib/core/simulation/recorded-output";
import type { Sample } from "@/lib/core/spec/hook-tests";
import { excerpt } from "@/lib/core/text";
import { readSample, type SampleDraft } from "./sample-draft";
import { SampleForm } from "./sample-form";
import { StageItem, StageView } from "./stages";

interface DryRunPanelProps {
  draft: SampleDraft;
  onChange(draft: SampleDraft): void;
  onClose(): void;
}

const outcomes = {
  runs: { tone: "success", label: "Goes ahead" },
  asks: { tone: "warning", label: "Asks first" },
  refused: { tone: "danger", label: "Refused" },
} as const;

export function DryRunPanel({ draft, onChange, onClose }: DryRunPanelProps) {
  const store = useAppStore();
  const app = useAppEditor((state) => state.app);
  const tools = useAppEditor((state) => state.tools);
  const valid = useAppEditor((state) => state.valid);
  const reading = useMemo(() => readSample(draft), [draft]);
  const { sample, run, warning } = useMemo(() => {
    if (!valid) return {};
    if (reading.type === "mistyped") return { warning: "Fix the sample to see where it goes." };
    try {
      return { sample: reading.sample, run: dryRun(app, tools, reading.sample) };
    } catch (error) {
      if (!isSluiceError(error)) throw error;
      return { warning: error.message };
    }
  }, [app, tools, reading, valid]);

  useEffect(() => {
    if (run) store.setState({ highlights: highlightsOf(run) });
    return () => store.setState({ highlights: {} });
  }, [store, run]);

  function keep() {
    if (!run) return;
    try {
      const kept = draft.recorded ? withoutRecordedOutput(sample, draft.recorded, app, tools) : sample;
      const subject = [kept.tool ?? kept.on, excerpt(subjectOf(kept.params), 60)].filter(Boolean).join(" ");
      const name = `${outcomes[run.outcome.type].label}: ${subject.replace(/\s+/g, " ")}`;
      if (!store.getState().edit(editsToKeep(name, kept, app, tools))) return;
      const description = draft.recorded && "Secrets, and recorded output that no hook needs, were left out.";
      toast.success("Added to dev.tests", { description });
    } catch (error) {
      if (!isSluiceError(error)) throw error;
      toast.error(error.message);
    }
  }

  return (
    <section aria-label="Dry run" data-apart-from-file className="@container flex min-h-0 flex-1 flex-col">
      <PaneHeader title="Dry run" onClose={onClose}>
        {run && (
          <Badge role="status" tone={outcomes[run.outcome.type].tone}>
            {outcomes[run.outcome.type].label}
          </Badge>
        )}
        <span className="truncate text-muted text-xs @max-lg:hidden">Nothing is really run</span>
        {!store.getState().readOnlyReason && (
          <Button size="sm" className="ml-auto" disabled={!run} onClick={keep}>
            <BookmarkPlus /> Keep as a test
          </Button>
        )}
      </PaneHeader>
      <div className="min-h-0 flex-1 @lg:flex @max-lg:overflow-y-auto">
        <SampleForm draft={draft} reading={reading} onChange={onChange} />
        <div className="min-w-0 flex-1 p-3 @lg:overflow-y-auto">
          {!valid && <NotRunNotice toDo="see where the sample goes" />}
          {warning && <Notice tone="warning">{warning}</Notice>}
          {run && <Path run={run} sample={sample} />}
        </div>
      </div>
    </section>
  );
}

function Path({ run: { reading, stages, outcome }, sample }: { run: DryRun; sample: Sample }) {
  if (stages.length === 0) return <p className="text-muted">No hook is on this event.</p>;
  const result = outcome.type !== "refused" && outcome.result && { ...outcome.result };
  return (
    <ol aria-label="Path">
      {reading && (
        <StageItem icon={<ScanText className="text-muted" />} title={readingTitle}>
          <CallReadingList reading={reading} />
        </StageItem>
      )}
      {stages.map((stage, index) => (
        <StageView key={index} stage={stage} />
      ))}
      {result && !jsonEquals(result, sample.result) && (
        <StageItem icon={<Reply className="text-muted" />} title="The result, as hooks leave it">
          <JsonTree value={result} />
        </StageItem>
      )}
    </ol>
  );
}

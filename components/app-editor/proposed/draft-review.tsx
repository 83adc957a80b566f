"use client";

import { AppBacktestPanel } from "@/components/app-editor/backtest/backtest-panel";
import { TestList } from "@/components/app-editor/tests-panel";
import { useAppEditor } from "@/components/app-editor/use-app-editor";
import { DiffView } from "@/components/editor/diff-view";
import { addedTests } from "@/lib/core/drafting/watch-mode";
import type { Sample } from "@/lib/core/spec/hook-tests";
import { useDraftDiff, useEditorProposal } from "./use-draft-diff";
import type { Proposal } from "./use-open-draft";

interface DraftReviewProps {
  onDryRun(sample?: Sample): void;
  onClose(): void;
}

/** What an open draft changes, the results of its tests, and its backtest. */
export function DraftReview({ onDryRun, onClose }: DraftReviewProps) {
  const [proposal] = useEditorProposal();
  if (!proposal?.opened) return null;
  return (
    <div className="@container min-h-0 flex-1 overflow-y-auto">
      <div className="grid @xl:h-full @xl:grid-cols-2 @xl:grid-rows-1 @xl:divide-x @max-xl:divide-y">
        <Changes opened={proposal.opened} onDryRun={onDryRun} />
        <AppBacktestPanel onClose={onClose} />
      </div>
    </div>
  );
}

function Changes({ opened, onDryRun }: Required<Pick<Proposal, "opened">> & Pick<DraftReviewProps, "onDryRun">) {
  const { before, after, apps } = useDraftDiff(opened);
  const valid = useAppEditor((state) => state.valid);
  const tests = apps && valid ? addedTests(...apps) : [];
  return (
    <section aria-label="Changes" className="flex min-h-0 min-w-0 flex-col gap-2 p-3">
      <DiffView label="What the draft changes" before={before} after={after} context={1} />
      {tests.length > 0 && (
        <section
          aria-label="The draft's tests"
          className="card max-h-1/3 shrink-0 overflow-y-auto [&_li:last-child]:border-b-0"
        >
          <TestList only={tests} onDryRun={onDryRun} />
        </section>
      )}
    </section>
  );
}

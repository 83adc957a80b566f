"use client";

import { FlaskConical, Play, Trash2 } from "lucide-react";
import { useDeferredValue, useMemo } from "react";
import { PaneHeader } from "@/components/editor/pane-header";
import { Badge } from "@/components/ui/badge";
import { Button, IconButton } from "@/components/ui/button";
import { Code, Message } from "@/components/ui/code";
import { EmptyState } from "@/components/ui/empty-state";
import { StatusIcon } from "@/components/ui/status-badge";
import { readTest, runTest } from "@/lib/core/simulation/run-test";
import type { Sample } from "@/lib/core/spec/hook-tests";
import { NotRunNotice } from "./not-run-notice";
import { RenamedHooksNotice } from "./renamed-hooks-notice";
import { useAppEditor, useAppStore } from "./use-app-editor";

/** The test results for the current text. They are computed after a keystroke is drawn, so typing stays fast. */
function useTestResults() {
  const app = useDeferredValue(useAppEditor((state) => state.app));
  const tools = useDeferredValue(useAppEditor((state) => state.tools));
  return useMemo(
    () => app.dev.tests.map((test, index) => ({ ...readTest(test), index, failures: runTest(app, tools, test) })),
    [app, tools],
  );
}

export function TestCounts() {
  const results = useTestResults();
  const failed = results.filter(({ failures }) => failures.length > 0).length;
  const valid = useAppEditor((state) => state.valid);
  if (results.length === 0) return null;
  if (!valid) return <Badge>Not run</Badge>;
  return (
    <Badge tone={failed > 0 ? "danger" : "success"}>
      {failed > 0 ? `${failed} failing` : `${results.length} passing`}
    </Badge>
  );
}

interface TestsPanelProps {
  onDryRun(sample?: Sample): void;
  onClose(): void;
}

export function TestsPanel({ onDryRun, onClose }: TestsPanelProps) {
  const valid = useAppEditor((state) => state.valid);
  return (
    <section aria-label="Tests" className="flex min-h-0 flex-1 flex-col">
      <PaneHeader title="Tests" onClose={onClose}>
        <span className="truncate text-muted text-xs">
          They run as you edit, and in CI with <Code>sluice test</Code>
        </span>
      </PaneHeader>
      {valid ? (
        <Results onDryRun={onDryRun} />
      ) : (
        <div className="p-3">
          <NotRunNotice toDo="run the tests" />
        </div>
      )}
    </section>
  );
}

function Results({ onDryRun }: Pick<TestsPanelProps, "onDryRun">) {
  const hasTests = useAppEditor(({ app }) => app.dev.tests.length > 0);
  return (
    <div className="min-h-0 flex-1 overflow-y-auto">
      <RenamedHooksNotice />
      {!hasTests && (
        <EmptyState
          className="py-5"
          icon={FlaskConical}
          title="No tests yet"
          description="Keep a dry run as a test, and you will be told when a change breaks it."
        >
          <Button onClick={() => onDryRun()}>Start a dry run</Button>
        </EmptyState>
      )}
      <TestList onDryRun={onDryRun} />
    </div>
  );
}

/** Each test with its result. `only` gives the indexes of those to list. */
export function TestList({ onDryRun, only }: Pick<TestsPanelProps, "onDryRun"> & { only?: number[] }) {
  const { select, edit } = useAppStore().getState();
  const results = useTestResults().filter(({ index }) => only?.includes(index) ?? true);
  return (
    <ul>
      {results.map(({ name, failures, expect: _, enforce: __, index, ...sample }) => (
        <li key={index} className="flex items-start gap-2.5 border-b py-1 pr-1.5 pl-3">
          <StatusIcon status={failures.length > 0 ? "failed" : "succeeded"} className="mt-1.5" />
          <div className="wrap-anywhere min-w-0 flex-1 py-1">
            <button
              type="button"
              className="rounded text-left hover:underline"
              onClick={() => select(["dev", "tests", index])}
            >
              <Message text={name} />
            </button>
            {failures.map((failure) => (
              <p key={failure} className="text-danger text-xs/5">
                <Message text={failure} />
              </p>
            ))}
          </div>
          <IconButton icon={Play} label="Open as a dry run" onClick={() => onDryRun(sample)} />
          <IconButton
            icon={Trash2}
            label="Delete test"
            onClick={() => edit([{ type: "remove", path: ["dev", "tests", index] }])}
          />
        </li>
      ))}
    </ul>
  );
}

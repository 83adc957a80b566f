"use client";

import { ArrowRight, CircleStop, RotateCw } from "lucide-react";
import Link from "next/link";
import { cancelRunAction, rerunAction } from "@/app/actions/runs";
import { useAction } from "@/components/data/use-action";
import { Button } from "@/components/ui/button";
import { hasEnded, type RunView } from "@/lib/core/events/run-state";
import { runsKey } from "./queries";

/** Cancels a run that is going, repeats one that stopped short, or links to the run that repeated it. */
export function RunButton({ run, onRepeated }: { run: RunView; onRepeated?(runId: string): void }) {
  const cancel = useAction(cancelRunAction, { invalidates: [runsKey] });
  const rerun = useAction(rerunAction, { invalidates: [runsKey], onSuccess: ({ runId }) => onRepeated?.(runId) });
  if (!hasEnded(run.status)) {
    return (
      <Button size="sm" loading={cancel.isPending} onClick={() => cancel.mutate(run.runId)}>
        <CircleStop /> Cancel run
      </Button>
    );
  }
  if (run.rerunId) {
    return (
      <Button size="sm" asChild>
        <Link href={`/runs/${run.rerunId}`}>
          Open the retry <ArrowRight />
        </Link>
      </Button>
    );
  }
  const stopped = run.steps.find(({ status }) => status !== "succeeded");
  if (!stopped || !onRepeated) return null;
  return (
    <Button
      size="sm"
      variant="primary"
      title="Starts a new run of the same steps, which keeps the outputs of those that succeeded"
      loading={rerun.isPending || rerun.isSuccess}
      onClick={() => rerun.mutate(run.runId)}
    >
      <RotateCw /> Run again from <span className="max-w-32 truncate font-mono">{stopped.id}</span>
    </Button>
  );
}

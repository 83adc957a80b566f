"use client";

import { ArrowRight, CircleStop, RotateCw, StepForward } from "lucide-react";
import { cancelRunAction, rerunAction, rerunLatestAction } from "@/app/actions/runs";
import { useAction } from "@/components/data/use-action";
import { Button, LinkButton } from "@/components/ui/button";
import { hasEnded, type RunView } from "@/lib/core/events/run-view";
import { runsKey } from "./queries";

interface RunButtonProps {
  run: RunView;
  onRepeated(runId: string): void;
}

/** Cancels a run in progress, reruns one that didn't succeed, or links to its rerun. */
export function RunButton({ run, onRepeated }: RunButtonProps) {
  const cancel = useAction(cancelRunAction, { invalidates: [runsKey] });
  const rerun = useAction(rerunAction, { invalidates: [runsKey], onSuccess: ({ runId }) => onRepeated(runId) });
  if (!hasEnded(run.status)) {
    return (
      <Button size="sm" loading={cancel.isPending} onClick={() => cancel.mutate(run.runId)}>
        <CircleStop /> Cancel run
      </Button>
    );
  }
  if (run.rerunId) {
    return (
      <LinkButton size="sm" href={`/runs/${run.rerunId}`}>
        Open the rerun <ArrowRight />
      </LinkButton>
    );
  }
  const stopped = run.stoppedAt ?? run.steps.find(({ status }) => status !== "succeeded")?.path;
  if (run.status === "succeeded" || run.trigger === "try" || !stopped) return null;
  return (
    <div className="flex flex-wrap gap-2">
      <Button
        size="sm"
        variant={run.latestVersion ? "secondary" : "primary"}
        title="Starts a new run of the same steps, which reuses the steps and items that succeeded"
        loading={rerun.isPending || rerun.isSuccess}
        onClick={() => rerun.mutate(run.runId)}
      >
        <RotateCw /> Run again from <span className="max-w-32 truncate font-mono">{stopped}</span>
      </Button>
      <LatestVersionButton run={run} onRepeated={onRepeated} />
    </div>
  );
}

/** Continues a run from where it stopped, with the latest saved version of the pipeline. */
export function LatestVersionButton({ run, onRepeated }: RunButtonProps) {
  const rerun = useAction(rerunLatestAction, { invalidates: [runsKey], onSuccess: ({ runId }) => onRepeated(runId) });
  if (!run.latestVersion) return null;
  return (
    <Button
      size="sm"
      variant="primary"
      title="Starts a new run of the latest version, which reuses the steps and items that succeeded"
      loading={rerun.isPending || rerun.isSuccess}
      onClick={() => rerun.mutate(run.runId)}
    >
      <StepForward /> Continue with version {run.latestVersion}
    </Button>
  );
}

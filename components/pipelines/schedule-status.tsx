"use client";

import { Pause, Play } from "lucide-react";
import { useState } from "react";
import { pauseScheduleAction, resumeScheduleAction } from "@/app/actions/pipelines";
import { useAction } from "@/components/data/use-action";
import { Badge } from "@/components/ui/badge";
import { IconButton } from "@/components/ui/button";
import { Confirm } from "@/components/ui/confirm";
import { RelativeTime } from "@/components/ui/relative-time";
import type { ScheduleView } from "@/lib/core/events/run-records";
import { timetableOf } from "@/lib/core/spec/pipeline/due-times";
import { localTime } from "./local-time";
import { pipelinesKey } from "./queries";

export function NextRun({ schedule: { status, nextRunAt }, lead }: { schedule: ScheduleView; lead?: string }) {
  if (status === "paused") return <Badge tone="warning">Paused</Badge>;
  if (status === "finished" || !nextRunAt) return <Badge>Finished</Badge>;
  return (
    <span className="whitespace-nowrap">
      {lead} <RelativeTime date={nextRunAt} upcoming />
    </span>
  );
}

export function PauseButton({ schedule }: { schedule: ScheduleView }) {
  const { scheduleId, name, status, timing, timedAt } = schedule;
  const isPaused = status === "paused";
  const [isAsking, setAsking] = useState(false);
  const toggle = useAction(isPaused ? resumeScheduleAction : pauseScheduleAction, { invalidates: [pipelinesKey] });
  if (status === "finished") return null;
  const { start } = timetableOf(timing, new Date(timedAt));

  function press() {
    const wouldRunAtOnce = isPaused && !timing.recurrence && start <= Date.now();
    if (wouldRunAtOnce) setAsking(true);
    else if (!toggle.isPending) toggle.mutate(scheduleId);
  }

  // Not disabled while it works, because a disabled button loses the focus.
  return (
    <>
      <IconButton
        icon={isPaused ? Play : Pause}
        label={`${isPaused ? "Resume" : "Pause"} ${name}`}
        aria-busy={toggle.isPending}
        onClick={press}
      />
      <Confirm
        open={isAsking && isPaused}
        onOpenChange={setAsking}
        title={`Run ${name} now?`}
        description={`Its only run was due on ${localTime(new Date(start))}, so resuming starts it at once. To run it later, change its time first.`}
        variant="primary"
        confirmLabel="Resume and run now"
        onConfirm={() => toggle.mutate(scheduleId)}
      />
    </>
  );
}

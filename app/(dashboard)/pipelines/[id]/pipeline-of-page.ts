import { redirect } from "next/navigation";
import { cache } from "react";
import { orNotFound, requireActor } from "@/app/page-guard";
import { pipelineOfSchedule, type StoredPipeline } from "@/components/pipelines/stored-pipeline";
import { isScheduleId } from "@/lib/core/ids";
import { getPipeline } from "@/lib/services/pipelines/pipelines";
import { getSchedule } from "@/lib/services/pipelines/schedules";

export interface PipelinePageProps {
  params: Promise<{ id: string }>;
}

const pipelineById = cache(async (id: string): Promise<StoredPipeline> => {
  const actor = await requireActor();
  if (!isScheduleId(id)) return orNotFound(getPipeline(actor, id));
  const schedule = await orNotFound(getSchedule(actor, id));
  return schedule.pipelineId ? redirect(`/pipelines/${schedule.pipelineId}`) : pipelineOfSchedule(schedule);
});

/** The pipeline or the schedule in the address, read once a request. Requires a sign-in. */
export async function pipelineOfPage({ params }: PipelinePageProps) {
  return pipelineById((await params).id);
}

import type { SavedPipeline, ScheduleView } from "@/lib/core/events/run-records";
import { isScheduleId } from "@/lib/core/ids";

/** What the editor opens: a saved pipeline, or the text of a schedule that a tool call made, which has no versions. */
export interface StoredPipeline extends Omit<SavedPipeline, "updatedAt"> {
  text: string;
}

/** A schedule that a tool call made, in the form in which the editor opens a saved pipeline. */
export function pipelineOfSchedule({ text, ...schedule }: ScheduleView & { text: string }): StoredPipeline {
  return { id: schedule.scheduleId, name: schedule.name, version: 1, text, schedule };
}

/** The filter that selects the runs of this pipeline or schedule. */
export function runFilterOf({ id }: StoredPipeline) {
  return isScheduleId(id) ? { scheduleId: id } : { pipelineId: id };
}

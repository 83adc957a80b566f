"use server";

import { z } from "zod";
import { serverAction } from "@/app/server-action";
import { isScheduleId } from "@/lib/core/ids";
import { valueMap } from "@/lib/core/spec/field";
import { pipelineDiagnostics } from "@/lib/services/pipelines/check-pipeline";
import { deletePipeline, runSavedPipeline, savePipeline } from "@/lib/services/pipelines/pipelines";
import { renamePipeline } from "@/lib/services/pipelines/rename-pipeline";
import { runPipelineText } from "@/lib/services/pipelines/runs";
import {
  deleteSchedule,
  editSchedule,
  pauseSchedule,
  resumeSchedule,
  runScheduleNow,
} from "@/lib/services/pipelines/schedules";
import { stepToTry, tryStep } from "@/lib/services/pipelines/try-step";

const id = z.string();
const text = z.string();
const draft = z.object({ name: z.string(), text, replaces: z.union([z.int(), z.literal("none")]) });
const check = z.object({ text, runs: z.literal("later").optional(), appId: id.optional() });

export const savePipelineAction = serverAction(draft, savePipeline);
export const checkPipelineAction = serverAction(check, (_, { text, ...options }) => pipelineDiagnostics(text, options));
export const renamePipelineAction = serverAction(z.object({ id, name: z.string() }), renamePipeline);
export const deletePipelineAction = serverAction(id, deletePipeline);
export const runPipelineAction = serverAction(id, (actor, id) => runSavedPipeline(actor, id));
export const runWithInputsAction = serverAction(z.object({ id, inputs: valueMap }), (actor, { id, inputs }) =>
  (isScheduleId(id) ? runScheduleNow : runSavedPipeline)(actor, id, inputs),
);
export const runTextAction = serverAction(text, (actor, text) => runPipelineText(actor, text));
export const runTextWithInputsAction = serverAction(z.object({ text, inputs: valueMap }), (actor, { text, inputs }) =>
  runPipelineText(actor, text, { inputs }),
);
export const tryStepAction = serverAction(stepToTry.extend({ text }), tryStep);

export const editScheduleAction = serverAction(z.object({ id, text }), (actor, { id, text }) =>
  editSchedule(actor, id, text),
);
export const pauseScheduleAction = serverAction(id, pauseSchedule);
export const resumeScheduleAction = serverAction(id, resumeSchedule);
export const deleteScheduleAction = serverAction(id, deleteSchedule);
export const runScheduleAction = serverAction(id, runScheduleNow);

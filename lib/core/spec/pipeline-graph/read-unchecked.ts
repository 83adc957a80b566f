import { z } from "zod";
import { everyTool } from "@/lib/core/catalog/modules";
import type { ToolDeclaration } from "@/lib/core/catalog/tool";
import { findTool } from "@/lib/core/catalog/toolbox";
import { writtenFile } from "@/lib/core/forms/file-text";
import {
  type Pipeline,
  type PipelineStep,
  pipelineDialect,
  pipelineSchema,
  stepSchema,
} from "@/lib/core/spec/pipeline/pipeline";
import { stepKindOf } from "@/lib/core/spec/pipeline/step";

const uncheckedSchema = z.object({ ...pipelineSchema.shape, steps: z.array(stepSchema).default([]) });

/**
 * A text that has the shape of a pipeline, whether or not it could run. A step is drawn before its arguments are
 * filled in, so the canvas has to go on working through such mistakes.
 */
export function readUnchecked(text: string): Pipeline | undefined {
  return text.trim() === "" ? { steps: [] } : uncheckedSchema.safeParse(writtenFile(text, pipelineDialect)).data;
}

/** Whether or not the pipeline may call it. */
export function toolOfStep(step: PipelineStep): ToolDeclaration | undefined {
  return stepKindOf(step) === "tool" ? findTool(everyTool, step.toolName ?? "") : undefined;
}

/** What a step calls the tool: the pipeline tools go by their bare names, and an app's by their ids. */
export function stepNameOf({ id }: ToolDeclaration): string {
  return id.replace(/^pipelines\./, "");
}

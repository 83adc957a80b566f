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
 * Reads a pipeline with only its schema checked, so that the canvas can draw a step whose arguments aren't filled in
 * yet.
 */
export function readUnchecked(text: string): Pipeline | undefined {
  return text.trim() === "" ? { steps: [] } : uncheckedSchema.safeParse(writtenFile(text, pipelineDialect)).data;
}

/** The built-in tool that a step names, whether or not the pipeline may call it. */
export function toolOfStep(step: PipelineStep): ToolDeclaration | undefined {
  return stepKindOf(step) === "tool" ? findTool(everyTool, step.toolName ?? "") : undefined;
}

/** The `toolName` that a step uses for a tool: the bare name for a pipeline tool, and the full id for any other. */
export function stepNameOf({ id }: ToolDeclaration): string {
  return id.replace(/^pipelines\./, "");
}

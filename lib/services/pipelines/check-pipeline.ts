import type { Diagnostic } from "@/lib/core/errors";
import type { Pipeline } from "@/lib/core/spec/pipeline/pipeline";
import { requirePipeline } from "@/lib/core/spec/pipeline/read-pipeline";
import { requireStorable } from "@/lib/services/apps/check-app";
import { type ReadOptions, readOnServer } from "@/lib/store/pipelines/saved-pipelines";

/** Reads a pipeline against the tools that its app really has. Throws on any error. */
export async function checkPipeline(
  text: string,
  options: ReadOptions = {},
): Promise<{ pipeline: Pipeline; diagnostics: Diagnostic[] }> {
  requireStorable(text);
  const read = await readOnServer(text, options);
  return { pipeline: requirePipeline(read), diagnostics: read.diagnostics };
}

export async function pipelineDiagnostics(text: string, options: ReadOptions = {}): Promise<Diagnostic[]> {
  return (await readOnServer(text, options)).diagnostics;
}

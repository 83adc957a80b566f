import type { Diagnostic } from "@/lib/core/errors";
import type { Pipeline } from "@/lib/core/spec/pipeline/pipeline";
import {
  appIdIn,
  type PipelineOptions,
  type ReadPipeline,
  readPipeline,
  requirePipeline,
} from "@/lib/core/spec/pipeline/read-pipeline";
import { requireStorable } from "@/lib/services/apps/check-app";
import { currentVersion, loadApp } from "@/lib/store/apps/app-versions";
import { knownTools } from "@/lib/store/apps/mcp-tool-lists";

/** `appId` is that of the agent that it runs as, if it does. */
type Options = Pick<PipelineOptions, "runs" | "isStored"> & { appId?: string };

/** Reads a pipeline against the tools that its app really has. Throws on any error. */
export async function checkPipeline(
  text: string,
  options: Options = {},
): Promise<{ pipeline: Pipeline; diagnostics: Diagnostic[] }> {
  requireStorable(text);
  const read = await readOnServer(text, options);
  return { pipeline: requirePipeline(read), diagnostics: read.diagnostics };
}

export async function pipelineDiagnostics(text: string, options: Options = {}): Promise<Diagnostic[]> {
  return (await readOnServer(text, options)).diagnostics;
}

async function readOnServer(text: string, { appId = appIdIn(text), ...options }: Options): Promise<ReadPipeline> {
  if (appId === undefined) return readPipeline(text, options);
  const version = await currentVersion(appId);
  if (!version) return readPipeline(text, { ...options, appTools: null });
  const { app } = await loadApp(appId, version);
  return readPipeline(text, { ...options, appTools: await knownTools(appId, app) });
}

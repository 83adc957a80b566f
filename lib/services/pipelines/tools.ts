import { canonicalParams, problemWith } from "@/lib/core/catalog/params";
import { pipelines, runPipeline, schedulePipeline } from "@/lib/core/catalog/pipelines";
import { findTool } from "@/lib/core/catalog/toolbox";
import { SluiceError } from "@/lib/core/errors";
import type { RunView } from "@/lib/core/events/run-view";
import type { JsonObject } from "@/lib/core/json";
import { advice, quoted } from "@/lib/core/spec/reader/nearest";
import type { Actor } from "@/lib/services/accounts/actor";
import { runPipelineText, startByHand, waitForRun } from "./runs";
import { createSchedule } from "./schedules";

interface ToolAnswer {
  success: boolean;
  data: unknown;
  error: string | null;
}

/** Calls a tool of the `pipelines` module as the person. */
export async function callTool(actor: Actor, name: string, args: JsonObject, signal: AbortSignal): Promise<ToolAnswer> {
  const tool = findTool(pipelines.tools, name);
  if (!tool) {
    const names = pipelines.tools.map(({ id, shortName = id }) => shortName);
    throw new SluiceError("not_found", `There is no tool ${quoted(name)} here. ${advice(name, names)}`);
  }
  if (tool === schedulePipeline) {
    const { scheduleId, nextRunAt } = await createSchedule(actor, JSON.stringify(args));
    return { success: true, data: { scheduleId, nextRunAt }, error: null };
  }
  if (tool === runPipeline) {
    const { runId } = await runPipelineText(actor, JSON.stringify(args), { runs: "now" });
    const run = await waitForRun(actor, runId, signal);
    return { success: run.status === "succeeded", data: run, error: errorOf(run) };
  }

  const problem = problemWith(tool, canonicalParams(tool, args));
  if (problem) throw new SluiceError("invalid", problem);
  // As a run of one step, it is recorded, and outlives a crash, like any other call.
  const { shortName: toolName = tool.id } = tool;
  const steps = [{ id: "call", toolName, args }];
  const { runId } = await startByHand({ userId: actor.id, name: toolName, steps, trigger: "call" });
  const run = await waitForRun(actor, runId, signal);
  const [step] = run.steps;
  return { success: run.status === "succeeded", data: step?.output ?? null, error: step?.error ?? errorOf(run) };
}

function errorOf({ status, error }: RunView): string | null {
  if (status === "waiting") return "The run is waiting for an approval, and goes on once that is answered.";
  return status === "cancelled" ? "The run was cancelled." : error;
}

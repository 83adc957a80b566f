import { z } from "zod";
import { SluiceError } from "@/lib/core/errors";
import { keptForRetry } from "@/lib/core/events/kept-steps";
import type { RunState } from "@/lib/core/events/run-state";
import { type JsonObject, jsonText } from "@/lib/core/json";
import { valueMap } from "@/lib/core/spec/field";
import { declaredOnly, resolveInputs } from "@/lib/core/spec/pipeline/inputs";
import type { Actor } from "@/lib/services/accounts/actor";
import { db } from "@/lib/store/db";
import { findRerun, type NewRun } from "@/lib/store/pipelines/runs";
import { loadSaved } from "@/lib/store/pipelines/saved-pipelines";
import { newRunOf, scheduleOf } from "@/lib/store/pipelines/schedules";
import { runStateOf } from "./run-states";
import { canRunAgain, startByHand } from "./runs";

export const rerunOptions = z.object({
  version: z.literal("latest").optional(),
  /** For inputs that the latest version has added. */
  inputs: valueMap.optional(),
});

/** Starts a new run at the step where this one stopped. Finished steps and items keep their outputs. */
export async function rerun(
  actor: Actor,
  id: string,
  { version, inputs }: z.output<typeof rerunOptions> = {},
): Promise<{ runId: string }> {
  const run = await runStateOf(actor, id);
  if (!canRunAgain(run.status)) {
    throw new SluiceError(
      "conflict",
      "Only a run that failed or was cancelled can be run again from where it stopped.",
    );
  }
  if (!version) {
    if (inputs) throw new SluiceError("invalid", 'A run keeps its inputs, unless it goes on with `version: "latest"`.');
    return startRetry(run, {});
  }

  const latest = await latestOf(run, inputs);
  // A run has one retry. If that retry used an older version and has also stopped, it is the one to continue from.
  let last = run;
  for (let next = await findRerun(db(), id); next; next = await findRerun(db(), next)) {
    last = await runStateOf(actor, next);
    if (!canRunAgain(last.status) || hasSteps(last, latest)) return { runId: next };
  }
  return startRetry(last, latest);
}

function startRetry({ created, main }: RunState, changes: Partial<NewRun>) {
  const { runId: rerunOf, askerId: _asker, dueAt: _due, hook: _hook, kept: _kept, trigger, ...same } = created;
  const next = { ...same, ...changes };
  return startByHand({
    ...next,
    rerunOf,
    keptSteps: keptForRetry(main, next.steps),
    trigger: trigger === "call" || trigger === "try" ? trigger : "person",
  });
}

function hasSteps({ created }: RunState, { steps, pipelineVersion }: Partial<NewRun>): boolean {
  return created.pipelineVersion === pipelineVersion && jsonText(created.steps) === jsonText(steps);
}

/** What changes when a run continues with the current version of its saved pipeline or schedule. */
async function latestOf({ created }: RunState, given: JsonObject | undefined): Promise<Partial<NewRun>> {
  const { pipeline, run } = await currentSourceOf(created);
  const inputs = resolveInputs(pipeline.inputs, { ...declaredOnly(pipeline.inputs, created.inputs), ...given });
  return { ...run, inputs };
}

async function currentSourceOf({ pipelineId, scheduleId, userId }: RunState["created"]) {
  const saved = pipelineId && (await db().pipeline.findFirst({ where: { id: pipelineId, userId } }));
  if (saved) return loadSaved(saved);
  const row = scheduleId && (await db().schedule.findFirst({ where: { id: scheduleId, userId } }));
  if (row) return { pipeline: scheduleOf(row).definition, run: newRunOf(scheduleOf(row)) };
  const why = pipelineId || scheduleId ? "This run's pipeline has been deleted" : "This run is not of a saved pipeline";
  throw new SluiceError("conflict", `${why}, so it has no latest version. Run it again as it was.`);
}

import { z } from "zod";
import { SluiceError } from "@/lib/core/errors";
import type { RunState } from "@/lib/core/events/run-state";
import type { Block } from "@/lib/core/events/run-tree";
import { type Json, type JsonObject, valueAt } from "@/lib/core/json";
import { valueMap } from "@/lib/core/spec/field";
import { declaredOnly, resolveInputs } from "@/lib/core/spec/pipeline/inputs";
import { referencesOf } from "@/lib/core/spec/pipeline/references";
import type { PipelineStep } from "@/lib/core/spec/pipeline/step";
import { type PlacedStep, placedSteps } from "@/lib/core/spec/pipeline/step-tree";
import { advice, quoted } from "@/lib/core/spec/reader/nearest";
import { renderItems } from "@/lib/core/template/render-step";
import type { Actor } from "@/lib/services/accounts/actor";
import { db } from "@/lib/store/db";
import { checkPipeline } from "./check-pipeline";
import { getPipeline } from "./pipelines";
import { runStateOf } from "./run-states";
import { startByHand } from "./runs";

export const stepToTry = z.object({
  /** Its id, after those of the loops around it: `check.ask`. */
  step: z.string(),
  /** The run whose values it reads. */
  runId: z.string().optional(),
  /** Which item of the outermost loop around it. */
  index: z.int().min(0).optional(),
  /** Inputs to use in place of the run's own. */
  inputs: valueMap.optional(),
});

type Trial = z.output<typeof stepToTry>;

/** Tries a step of a saved pipeline, or of an edited `text` of it, on the values of its last run unless told which. */
export async function trySavedStep(actor: Actor, idOrName: string, trial: Trial & { text?: string }) {
  const { id: pipelineId, text } = await getPipeline(actor, idOrName);
  const last = await db().run.findFirst({ where: { pipelineId, userId: actor.id }, orderBy: { createdAt: "desc" } });
  return tryStep(actor, { ...trial, text: trial.text ?? text, runId: trial.runId ?? last?.id });
}

/** Runs one step alone, whatever its `if` says. It has its real effects, and is not among its pipeline's runs. */
export async function tryStep(actor: Actor, trial: Trial & { text: string }): Promise<{ runId: string }> {
  const { text, runId, index = 0 } = trial;
  const earlier = runId === undefined ? undefined : await runStateOf(actor, runId);
  const agent = earlier?.created.agent;
  const { pipeline } = await checkPipeline(text, { appId: agent?.appId });
  const placed = findStep(placedSteps(pipeline), trial.step);
  const given = { ...declaredOnly(pipeline.inputs, earlier?.created.inputs), ...trial.inputs };
  const inputs = resolveInputs(pipeline.inputs, given);

  const { outputs, values, block } = valuesAt(placed, index, earlier, inputs);
  const read = placedSteps({ steps: [placed.step] }).flatMap(({ step }) => referencesOf(step));
  const steps = Object.fromEntries([...outputs].filter(([id]) => read.some(({ stepId }) => stepId === id)));
  const { if: _, ...step } = withChatOfRun(placed.step, earlier, block);
  return startByHand({
    ...{ userId: actor.id, name: `${placed.key}, tried alone`, steps: [step], inputs, trigger: "try" },
    ...{ agent, appId: agent?.appId ?? pipeline.appId, tried: { runId, values: { ...values, steps } } },
  });
}

function findStep(all: PlacedStep[], name: string): PlacedStep {
  const found = all.find(({ key }) => key === name) ?? all.find(({ step }) => step.id === name);
  if (found) return found;
  throw new SluiceError(
    "invalid",
    `There is no step ${quoted(name)}. ${advice(
      name,
      all.map(({ key }) => key),
    )}`,
  );
}

/** What the step could read in the earlier run. A loop that didn't start there gives the item that it would have had. */
function valuesAt(placed: PlacedStep, outerIndex: number, run: RunState | undefined, inputs: JsonObject | undefined) {
  const outputs = new Map<string, Json>();
  const takeOutputs = (from: Block | undefined) => {
    for (const [id, { state }] of from?.byId ?? []) if (state.status === "succeeded") outputs.set(id, state.output);
  };
  const values: JsonObject = { ...(inputs && { inputs }) };
  if (placed.isOnFailure) values.error = run?.readableIn(run.onFailure).values.error ?? {};
  let block = placed.isOnFailure ? run?.onFailure : run?.main;
  takeOutputs(run?.main);
  takeOutputs(block);

  for (const [depth, loop] of placed.groups.filter(({ type }) => type === "forEach").entries()) {
    const index = depth === 0 ? outerIndex : 0;
    const ran = block?.byId.get(loop.id)?.items?.[index];
    const item = ran ? ran.loop.item : valueAt(renderItems(loop.items, outputs, values).items, [index]);
    if (item === undefined) {
      throw new SluiceError("invalid", `The loop ${loop.id} has no item ${index} to try. Run the pipeline first.`);
    }
    Object.assign(values, { item, index });
    outputs.set(loop.id, { item, index });
    takeOutputs(ran);
    block = ran;
  }
  return { outputs, values, block };
}

/** Replaces a chat's name in `agentId` with the id of the chat that the earlier run created under that name. */
function withChatOfRun(step: PipelineStep, run: RunState | undefined, block: Block | undefined): PipelineStep {
  const name = step.args?.agentId;
  const agentId = typeof name === "string" && run?.chats.find(name, block);
  return agentId ? { ...step, args: { ...step.args, agentId } } : step;
}

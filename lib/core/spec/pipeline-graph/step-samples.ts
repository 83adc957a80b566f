import type { RunView } from "@/lib/core/events/run-view";
import { type Json, type JsonObject, valueAt } from "@/lib/core/json";
import type { Pipeline, PipelineStep } from "@/lib/core/spec/pipeline/pipeline";
import { type PlacedStep, placedSteps } from "@/lib/core/spec/pipeline/step-tree";
import { itemsPathOf } from "./follow-renames";
import { withBranches } from "./outcomes";

/** Values from a run, which forms show as examples. */
export interface Samples {
  /**
   * Each step's output, by `PlacedStep.key`. For a step in a loop, it is the output for the first item that it ran for.
   */
  outputs: ReadonlyMap<string, Json>;
  inputs: JsonObject;
}

export const noSamples: Samples = { outputs: new Map(), inputs: {} };

export function samplesOf(run: RunView): Samples {
  const succeeded = withBranches([...run.steps, ...run.onFailure]).filter(({ status }) => status === "succeeded");
  const outputs = new Map(succeeded.map(({ id, output }) => [id, output]));
  for (const { key, step } of placedSteps({ steps: run.definition, onFailure: run.onFailureDefinition })) {
    const results = valueAt(outputs.get(key.split(".").slice(0, -1).join(".")), ["results"]);
    const [output] = Array.isArray(results) ? results.flatMap((result) => valueAt(result, [step.id]) ?? []) : [];
    if (output !== undefined) outputs.set(key, output);
  }
  return { outputs, inputs: run.inputs ?? {} };
}

/** What a step's placeholders would find in the samples: `outputs` by step id, and `values` for the other roots. */
export function valuesAt(pipeline: Pipeline, { earlier, groups }: PlacedStep, samples: Samples) {
  const outputs = new Map<string, Json>();
  for (const { step, key } of placedSteps(pipeline)) {
    const output = samples.outputs.get(key);
    if (output !== undefined && earlier.some((each) => each.step === step)) outputs.set(step.id, output);
  }
  const inputs = Object.entries(pipeline.inputs ?? {}).flatMap(([name, input]) => {
    const value = valueAt(samples.inputs, [name]) ?? input.default;
    return value === undefined ? [] : [[name, value] as const];
  });
  const values: JsonObject = { inputs: Object.fromEntries(inputs) };
  for (const loop of groups.filter(({ type }) => type === "forEach")) {
    const item = firstItemOf(loop, { ...values, steps: Object.fromEntries(outputs) });
    const own: JsonObject = item === undefined ? { index: 0 } : { item, index: 0 };
    delete values.item;
    Object.assign(values, own);
    outputs.set(loop.id, own);
  }
  return { outputs, values };
}

function firstItemOf(loop: PipelineStep, roots: JsonObject): Json | undefined {
  const path = itemsPathOf(loop);
  const items = path ? valueAt(roots, path) : loop.items;
  return Array.isArray(items) ? items[0] : undefined;
}

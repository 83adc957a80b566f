import { type Json, type JsonObject, valueAt } from "@/lib/core/json";
import type { PipelineStep } from "@/lib/core/spec/pipeline/step";
import { stepsInScope } from "@/lib/core/spec/pipeline/step-tree";
import { type Block, type LoopItem, type StepNode, statusOfSteps, stoppedStep } from "./run-tree";

/**
 * The output of the step with this id, as seen from `block`. Inside a loop, the loop's own id gives the current item.
 */
export function outputSeenFrom(block: Block | undefined, id: string): Json | undefined {
  if (!block) return undefined;
  const { byId, loop, outer } = block;
  const state = byId.get(id)?.state;
  if (state?.status === "succeeded") return state.output;
  return loop?.node.state.id === id ? { item: loop.item, index: loop.index } : outputSeenFrom(outer, id);
}

/** The step with this id in `block`, or else in the nearest block around it that has one. */
export function nodeSeenFrom(block: Block | undefined, id: string): StepNode | undefined {
  return block && (block.byId.get(id) ?? nodeSeenFrom(block.outer, id));
}

/** A group's output is made of those inside it, so no event has to store them a second time. */
export function outputOfGroup({ written, block, items, state }: StepNode): Json {
  if (state.kind === "parallel") return outputsById(written.steps, block);
  if (!items) return null;
  const errors = items.flatMap(errorOfItem);
  return {
    count: items.length,
    results: items.map((item) => outputsById(written.steps, item)),
    text: items.flatMap(textOfItem).join("\n"),
    failed: errors.length,
    errors,
  };
}

function outputsById(steps: PipelineStep[] = [], { byId }: Block): JsonObject {
  const states = stepsInScope(steps).flatMap(({ id }) => byId.get(id)?.state ?? []);
  return Object.fromEntries(
    states.filter(({ status }) => status === "succeeded").map(({ id, output }) => [id, output]),
  );
}

function errorOfItem({ steps, loop }: LoopItem): JsonObject[] {
  const failed = statusOfSteps(steps) === "failed" && stoppedStep(steps)?.state;
  return failed ? [{ index: loop.index, step: failed.path, message: failed.error ?? "" }] : [];
}

function textOfItem({ steps }: LoopItem): string[] {
  const last = steps.at(-1)?.state;
  const text = last?.status === "succeeded" && valueAt(last.output, ["text"]);
  return typeof text === "string" && text !== "" ? [text] : [];
}

export interface StepOutput {
  step: PipelineStep;
  key: string;
  output: Json;
}

/** The output of each step that has one, also inside the finished loops among them, but not in items that failed. */
export function* eachOutput(
  steps: PipelineStep[],
  outputOf: (id: string) => Json | undefined,
  prefix = "",
): Generator<StepOutput> {
  for (const step of stepsInScope(steps)) {
    const output = outputOf(step.id);
    if (output === undefined) continue;
    const key = prefix + step.id;
    yield { step, key, output };
    if (step.type !== "forEach") continue;
    const failed = new Set(listAt(output, "errors").map((error) => valueAt(error, ["index"])));
    for (const [index, result] of listAt(output, "results").entries()) {
      if (!failed.has(index)) yield* eachOutput(step.steps ?? [], (id) => valueAt(result, [id]), `${key}.`);
    }
  }
}

function listAt(output: Json, key: string): Json[] {
  const list = valueAt(output, [key]);
  return Array.isArray(list) ? list : [];
}

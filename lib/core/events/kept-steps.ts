import { type Json, type JsonObject, jsonEquals, jsonText } from "@/lib/core/json";
import { type PipelineStep, stepKindOf } from "@/lib/core/spec/pipeline/step";
import { stepsInScope } from "@/lib/core/spec/pipeline/step-tree";
import type { KeptSteps, RunEventData } from "./run-events";
import { type Block, keptForStep, type StepNode } from "./run-tree";

/** The step outputs that a rerun inherited from the run before it, in either of the forms that have been stored. */
export function keptByRun({ steps, kept = [], keptSteps }: RunEventData["run.created"]): KeptSteps {
  return keptSteps ?? Object.fromEntries(kept.map((output, index) => [steps[index]?.id, { output }]));
}

/** The finished work that a rerun can skip. `next` are the steps that it will run, which may have been edited since. */
export function keptForRetry(block: Block, next: PipelineStep[]): KeptSteps {
  return forSteps(
    finishedIn(block),
    block.steps.map(({ written }) => written),
    next,
  );
}

function finishedIn(block: Block): KeptSteps {
  const entries = [...block.byId].flatMap(([id, node]) => {
    // A loop that this run never reached still has the items of the run before.
    const kept = finishedOf(node) ?? keptForStep(block, id);
    return kept ? [[id, kept] as const] : [];
  });
  return Object.fromEntries(entries);
}

function finishedOf({ state, items }: StepNode): KeptSteps[string] | undefined {
  // The branches of a `parallel` are kept under their own ids.
  if (state.kind === "parallel") return undefined;
  if (state.status === "succeeded") return { output: state.output };
  const begun = items?.map((item) => ({ item: item.loop.item, index: item.loop.index, steps: finishedIn(item) }));
  return begun && { items: begun.filter(({ steps }) => Object.keys(steps).length > 0) };
}

function forSteps(kept: KeptSteps, before: PipelineStep[], after: PipelineStep[]): KeptSteps {
  const [oldSteps, newSteps] = [stepsInScope(before), stepsInScope(after)];
  const removed = oldSteps.filter((old) => !newSteps.some(({ id }) => id === old.id));
  const entries = newSteps.flatMap((step): [string, KeptSteps[string]][] => {
    const old = oldSteps.find(({ id }) => id === step.id) ?? takeRenamed(removed, step);
    const found = old && isSameKind(old, step) && Object.hasOwn(kept, old.id) ? kept[old.id] : undefined;
    if (!old || !found) return [];
    if ("output" in found) return [[step.id, found]];
    const items = found.items.map(({ steps, ...place }) => ({
      ...place,
      steps: forSteps(steps, old.steps ?? [], step.steps ?? []),
    }));
    return [[step.id, { items }]];
  });
  return Object.fromEntries(entries);
}

/** A step that differs from a removed one only in its id has been renamed, and must not have its effect twice. */
function takeRenamed(removed: PipelineStep[], step: PipelineStep): PipelineStep | undefined {
  const index = removed.findIndex((old) => jsonEquals({ ...old, id: step.id } as JsonObject, step as JsonObject));
  return index < 0 ? undefined : removed.splice(index, 1)[0];
}

function isSameKind(old: PipelineStep, step: PipelineStep): boolean {
  return stepKindOf(old) === stepKindOf(step) && old.toolName === step.toolName;
}

/** What each of a loop's items keeps. They are matched by value, since an edit may have changed the list. */
export function keptForItems(node: StepNode, items: Json[]): KeptSteps[] {
  const kept = keptForStep(node.block, node.state.id);
  if (!kept || !("items" in kept)) return items.map(() => ({}));
  const byValue = new Map<string, Map<number, KeptSteps>>();
  for (const { item, index, steps } of kept.items) {
    const text = jsonText(item);
    byValue.set(text, (byValue.get(text) ?? new Map()).set(index, steps));
  }
  const take = (item: Json, index: number | undefined) => {
    const equals = byValue.get(jsonText(item));
    const [first = -1] = equals?.keys() ?? [];
    const steps = equals?.get(index ?? first);
    equals?.delete(index ?? first);
    return steps;
  };
  // Among equal items, one that is still at the same index is matched first.
  const inPlace = items.map(take);
  return items.map((item, index) => inPlace[index] ?? take(item, undefined) ?? {});
}

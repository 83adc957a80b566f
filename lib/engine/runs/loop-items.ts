import { isSluiceError } from "@/lib/core/errors";
import type { RunState } from "@/lib/core/events/run-state";
import type { StepNode } from "@/lib/core/events/run-tree";
import type { Json } from "@/lib/core/json";
import { limits } from "@/lib/core/limits";
import { typeProblem } from "@/lib/core/spec/pipeline/inputs";
import type { PipelineStep } from "@/lib/core/spec/pipeline/step";
import { countCalls, stepsInScope } from "@/lib/core/spec/pipeline/step-tree";
import { renderItems } from "@/lib/core/template/render-step";
import { fillIn } from "./fill-in";

const formatCount = (count: number) => count.toLocaleString("en");

/** The list that a `forEach` goes through, or else why the loop can't start. */
export function itemsOfLoop(node: StepNode, run: RunState): Json[] | string {
  const { items: template, steps = [] } = node.written;
  const { items } = fillIn(node, run, (...readable) => renderItems(template, ...readable));
  if (!Array.isArray(items)) return `\`items\` ${typeProblem({ type: "array" }, items)}.`;
  if (items.length > limits.loopItems) {
    const limit = formatCount(limits.loopItems);
    return `A loop takes ${limit} items at most, and this list has ${formatCount(items.length)}. Split it over several runs.`;
  }

  let calls = run.plannedCalls + items.length * countCalls(steps);
  for (const inner of stepsInScope(steps).filter(({ type }) => type === "forEach")) {
    for (const [index, item] of items.entries()) {
      if (calls <= limits.runCalls) calls += callsOfInnerLoop(inner, { item, index }, node, run);
    }
  }
  if (calls <= limits.runCalls) return items;
  return (
    `A run makes ${formatCount(limits.runCalls)} calls at most, and with this loop it would make ` +
    `${formatCount(calls)} or more. Give it fewer items or fewer steps.`
  );
}

/**
 * How many calls an inner loop will make for one outer item. Zero if its list isn't known yet, in which case the limit
 * is checked again when that loop starts.
 */
function callsOfInnerLoop(inner: PipelineStep, place: { item: Json; index: number }, outer: StepNode, run: RunState) {
  const { outputs, values } = run.readableIn(outer.block);
  const get = (id: string) => (id === outer.state.id ? place : outputs.get(id));
  try {
    const list = renderItems(inner.items, { get }, { ...values, ...place }).items;
    return Array.isArray(list) ? list.length * countCalls(inner.steps ?? []) : 0;
  } catch (error) {
    if (isSluiceError(error)) return 0;
    throw error;
  }
}
